extends CharacterBody2D
## Shows an enemy's health and attacks. Its LurkBrain2D does all the thinking and walking.

const Arrow = preload("arrow.gd")
const Ripple = preload("../common/ripple.gd")
const Token = preload("../common/token.gd")

const WARNING: Color = Color(1, 0.36, 0.36, 0.3)

var _is_winding_up: bool

@onready var brain: LurkBrain2D = $LurkBrain2D
@onready var _token: Token = $Token
@onready var _full_health: float = brain.health


func _process(_delta: float) -> void:
	_token.facing = brain.facing
	_token.meter = brain.health / _full_health if brain.health < _full_health else 0.0
	queue_redraw()


func _draw() -> void:
	var angle: float = brain.facing.angle()
	if brain.state == "charge":
		draw_line(Vector2.ZERO, brain.facing * 130, WARNING, 2 * _token.radius)
	elif _is_winding_up and brain.kind is LurkRanged2D:
		draw_dashed_line(Vector2.ZERO, brain.facing * 150, Color(WARNING, 0.7), 1.5, 6)
	elif _is_winding_up:
		draw_arc(Vector2.ZERO, _token.radius + 18, angle - 0.9, angle + 0.9, 16, WARNING, 28)


func _on_windup(_target: Node2D, _seconds: float) -> void:
	_is_winding_up = true


func _on_state_changed(from: String, _to: String, _reason: String) -> void:
	_is_winding_up = _is_winding_up and from != "attack"


## Lurk deals a melee blow itself. An archer's kind has Host Deals on, which leaves it to the arrow.
func _on_hit(_target: Node2D, damage: float, aim: Vector2) -> void:
	_is_winding_up = false
	if brain.kind is LurkRanged2D:
		var arrow: Arrow = preload("arrow.tscn").instantiate()
		arrow.damage = damage
		arrow.transform = Transform2D((aim - global_position).angle(), position)
		add_sibling(arrow)


func _on_damaged(_attacker: Node, _amount: float) -> void:
	create_tween().tween_property(_token, ^"modulate", Color.WHITE, 0.25).from(Color(3, 3, 3))


func _on_died(_attacker: Node) -> void:
	add_sibling(Ripple.new(global_position, 3 * _token.radius, _token.color))
	queue_free()
