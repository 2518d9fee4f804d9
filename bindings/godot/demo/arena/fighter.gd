extends "../common/walker.gd"
## The player, with a sword.

const REACH: float = 62.0
const HALF_ARC: float = 1.2
const DAMAGE: float = 35.0
const SWING_TIME: float = 0.32

## The seconds left of the latest swing, and which way it went.
var _swing: float
var _aim: Vector2


func _physics_process(delta: float) -> void:
	walk(1.0)
	_swing = maxf(_swing - delta, 0)
	queue_redraw()


func _unhandled_input(event: InputEvent) -> void:
	if not event.is_action_pressed(&"demo_use") or _swing > 0:
		return
	_swing = SWING_TIME
	_aim = get_aim(event, REACH)
	for enemy: Node2D in get_tree().get_nodes_in_group(&"enemies"):
		var way: Vector2 = enemy.global_position - global_position
		if way.length() < REACH and absf(_aim.angle_to(way)) < HALF_ARC:
			LurkWorld2D.of(self).deal_damage(enemy, DAMAGE, self)


func _draw() -> void:
	if _swing > 0:
		var color: Color = Color(token.color.lightened(0.6), _swing / SWING_TIME)
		var angle: float = _aim.angle()
		draw_arc(Vector2.ZERO, REACH - 16, angle - HALF_ARC, angle + HALF_ARC, 20, color, 9, true)
