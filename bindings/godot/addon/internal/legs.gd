@tool
extends RefCounted
## Carries out a brain's intent with its CharacterBody2D or CharacterBody3D.

const Baker = preload("navigation/baker.gd")
const Places = preload("places.gd")

## A body climbs whatever step a navmesh leads it up.
const STEP_HEIGHT := Baker.MAX_STEP
## A body that stands on fixed ground feels for it again after this many frames.
const REST_FRAMES := 6

## The collision layers that a corpse had in life, or -1.
var living_layers := -1
## How far its feet are above its origin, in its own frame.
var feet: float

## The height of its origin when it last stood on a floor.
var _floor_height: float
var _is_climbing: bool
var _rest: int
var _resting_place: Vector3


static func can_move(body: Node) -> bool:
	return body is CharacterBody2D or body is CharacterBody3D


func walk(body: Node, velocity: Vector3, seconds: float) -> void:
	if body is CharacterBody2D:
		_walk_2d(body as CharacterBody2D, Vector2(velocity.x, velocity.y))
	else:
		_walk_3d(body as CharacterBody3D, Vector3(velocity.x, 0, velocity.z), seconds)


## Along a link: straight, and through anything.
func glide(body: Node, velocity: Vector3, seconds: float) -> void:
	Places.set_position(body, Places.position_of(body) + velocity * seconds)
	if body is CharacterBody2D:
		(body as CharacterBody2D).velocity = Vector2(velocity.x, velocity.y)
	else:
		# A rise would go on as a leap at the far end.
		(body as CharacterBody3D).velocity = Vector3(velocity.x, 0, velocity.z)


func halt(body: Node) -> void:
	body.set(&"velocity", body.get(&"velocity") * 0)
	_is_climbing = false


## A corpse falls to the floor, and after that nothing pushes it.
func lie(body: Node, seconds: float) -> void:
	if body is CharacterBody3D and not (body as CharacterBody3D).is_on_floor():
		_walk_3d(body as CharacterBody3D, Vector3.ZERO, seconds)
	else:
		halt(body)


## Nobody steers round the dead, so a corpse must be in nobody's way.
func set_dead(body: Node, is_dead: bool) -> void:
	if is_dead and living_layers < 0:
		living_layers = body.get(&"collision_layer")
		body.set(&"collision_layer", 0)
	elif not is_dead and living_layers >= 0:
		body.set(&"collision_layer", living_layers)
		living_layers = -1


## Turns it about the up axis alone, and keeps its scale.
static func turn(body: Node, facing: Vector3) -> void:
	var forward := Places.forward_of(body)
	var angle := Vector2(forward.z, forward.x).angle_to(Vector2(facing.z, facing.x))
	if body is Node2D:
		angle = Vector2(forward.x, forward.y).angle_to(Vector2(facing.x, facing.y))
	if is_zero_approx(angle):
		return
	if body is Node2D:
		(body as Node2D).global_rotation += angle
	else:
		(body as Node3D).global_rotate(Vector3.UP, angle)


func _walk_2d(body: CharacterBody2D, velocity: Vector2) -> void:
	body.velocity = velocity
	if velocity:
		body.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
		body.wall_min_slide_angle = 0.0
		body.move_and_slide()


func _walk_3d(body: CharacterBody3D, velocity: Vector3, seconds: float) -> void:
	var start := body.global_position
	_rest -= 1
	if _rest > 0 and not velocity and not body.velocity and start == _resting_place:
		return
	if body.is_on_floor():
		_floor_height = start.y
	var fall := body.velocity.y + body.get_gravity().y * seconds
	body.velocity = Vector3(velocity.x, 0.0 if _is_climbing else fall, velocity.z)
	var could_climb := body.is_on_floor() or _is_climbing
	body.move_and_slide()
	_rest = REST_FRAMES if not velocity and _is_on_fixed_ground(body) else 0
	_resting_place = body.global_position
	_is_climbing = false
	if could_climb and velocity and body.is_on_wall():
		var stride := velocity * seconds
		var left := 1.0 - (body.global_position - start).dot(stride) / stride.length_squared()
		_is_climbing = left > 0.1 and _climb(body, stride * minf(left, 1.0))


static func _is_on_fixed_ground(body: CharacterBody3D) -> bool:
	if not body.is_on_floor() or body.get_platform_velocity() or body.is_on_wall():
		return false
	var touch := body.get_last_slide_collision()
	var ground := touch.get_collider() if touch else null
	if ground is PhysicsBody3D:
		return ground is StaticBody3D and ground is not AnimatableBody3D
	return ground != null


## Goes up, along and down, since Godot takes a step that the navmesh allows for a wall.
func _climb(body: CharacterBody3D, stride: Vector3) -> bool:
	var start := body.global_position
	var lift := Vector3.UP * (_floor_height + STEP_HEIGHT - start.y)
	if lift.y <= 0.0:
		return false
	body.move_and_collide(lift)
	var is_clear := body.move_and_collide(stride) == null
	var landing := body.move_and_collide(Vector3.UP * (start.y - body.global_position.y))
	if is_clear and landing and landing.get_collider() is not CharacterBody3D:
		if landing.get_position().y - _ground_under(body) < STEP_HEIGHT:
			return true
	body.global_position = start
	return false


func _ground_under(body: CharacterBody3D) -> float:
	return _floor_height + feet * body.global_basis.get_scale().y
