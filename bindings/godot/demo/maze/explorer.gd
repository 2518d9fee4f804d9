extends CharacterBody3D
## The player. The LurkView3D under its camera is what holds the angels still.

const SPEED: float = 3.6
const TURN_SPEED: float = 2.4
const MOUSE_SPEED: float = 0.003

var _look: Vector2

@onready var target: LurkTarget3D = $LurkTarget3D
@onready var _camera: Camera3D = $Camera3D


func _notification(what: int) -> void:
	if what == NOTIFICATION_PAUSED or what == NOTIFICATION_EXIT_TREE:
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE


## It turns only here, never between physics frames, so no frame shows an angel on the move.
func _physics_process(delta: float) -> void:
	rotate_y(Input.get_axis(&"demo_turn_right", &"demo_turn_left") * TURN_SPEED * delta - _look.x)
	_camera.rotation.x = clampf(_camera.rotation.x - _look.y, -1.2, 1.2)
	_look = Vector2.ZERO
	var way: Vector2 = Input.get_vector(&"demo_left", &"demo_right", &"demo_up", &"demo_down")
	velocity = basis * Vector3(way.x, 0, way.y) * SPEED + get_gravity() * delta
	move_and_slide()


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif event is InputEventMouseMotion and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		_look += (event as InputEventMouseMotion).screen_relative * MOUSE_SPEED
