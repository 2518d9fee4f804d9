extends CharacterBody2D
## The player of a top-down demo.

const Token = preload("token.gd")

@export var speed: float = 150.0

@onready var target: LurkTarget2D = $LurkTarget2D
@onready var token: Token = $Token


## Moves as the keys say, at this share of full speed.
func walk(pace: float) -> void:
	var way: Vector2 = Input.get_vector(&"demo_left", &"demo_right", &"demo_up", &"demo_down")
	way.x += Input.get_axis(&"demo_turn_left", &"demo_turn_right")
	velocity = way.limit_length() * speed * pace
	move_and_slide()
	if way:
		token.facing = way.normalized()


## The way to the pointer for a click, and straight ahead for a key.
func get_aim(event: InputEvent, reach: float) -> Vector2:
	if event is InputEventMouseButton:
		return get_local_mouse_position().limit_length(reach)
	return token.facing * reach


func _on_damaged(_attacker: Node, _amount: float) -> void:
	create_tween().tween_property(token, ^"modulate", Color.WHITE, 0.3).from(Color(3, 0.4, 0.4))
