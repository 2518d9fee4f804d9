extends "../common/walker.gd"
## The player. Guards see it because it has a LurkTarget2D, and hear the noises that it makes.

const Ripple = preload("../common/ripple.gd")

const STRIDE: float = 55.0
const FOOTSTEP_RADIUS: float = 90.0
const THROW_REACH: float = 220.0
const STONE_RADIUS: float = 190.0

var _walked: float


func _physics_process(delta: float) -> void:
	var is_sneaking: bool = Input.is_action_pressed(&"demo_sneak")
	walk(0.45 if is_sneaking else 1.0)
	token.self_modulate.v = lerpf(0.55, 1.0, target.get_light())
	_walked += 0.0 if is_sneaking else get_real_velocity().length() * delta
	if _walked > STRIDE:
		_walked = 0
		target.make_noise(FOOTSTEP_RADIUS)
		add_child(Ripple.new(global_position, FOOTSTEP_RADIUS, Color(token.color, 0.4)))


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"demo_use"):
		_throw(get_aim(event, THROW_REACH))


## The stone's noise has no maker, so guards go to where it fell and learn nothing of the thief.
func _throw(way: Vector2) -> void:
	var world: LurkWorld2D = LurkWorld2D.of(self)
	while way and not world.test_line(global_position, global_position + way):
		way = way.move_toward(Vector2.ZERO, 8)
	world.make_noise(global_position + way, STONE_RADIUS)
	add_child(Ripple.new(global_position + way, STONE_RADIUS, Color.WHITE))
