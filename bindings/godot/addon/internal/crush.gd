@tool
extends RefCounted
## Lets a body that is jammed against another enemy's pass through it.
##
## Lurk's steering ends a deadlock by squeezing past, which solid bodies cannot do.

const Actor = preload("actor.gd")
const Part = preload("part.gd")
const Places = preload("places.gd")
const Space = preload("space.gd")

## Seconds of making less than SLOW of the speed that it wants.
const PATIENCE := 0.5
const SLOW := 0.3
## Two are apart at this many times the sum of their radii.
const APART := 1.05
## Radii a second.
const NUDGE := 2.0

var _jammed := 0.0
## The RIDs of the bodies that it passes through, by their instance ids.
var _passed: Dictionary[int, RID] = {}


## Call it after the body has moved, or tried to, at the velocity `wanted`.
func update(space: Space, actor: Actor, wanted: Vector3, seconds: float) -> void:
	if _passed:
		_part_ways(space, actor)
	var body := actor.get_body()
	if not wanted or not body.call(&"is_on_wall"):
		_jammed = maxf(_jammed - seconds, 0.0)
		return
	var made := Places.widen(body.call(&"get_real_velocity")).dot(wanted) / wanted.length_squared()
	_jammed = maxf(_jammed + (seconds if made < SLOW else -seconds), 0.0)
	if _jammed < PATIENCE:
		return
	_jammed = 0.0
	var count: int = body.call(&"get_slide_collision_count")
	for i in count:
		var collision: Object = body.call(&"get_slide_collision", i)
		var other: Node = collision.call(&"get_collider") if collision else null
		if _is_ally(space, actor, other):
			_passed[other.get_instance_id()] = other.call(&"get_rid")
			_except(body, _passed[other.get_instance_id()], true)


## A level velocity that eases a standing body out of those that it has stopped inside.
func get_nudge(space: Space, actor: Actor) -> Vector3:
	var away := Vector3.ZERO
	for key: int in _passed:
		var other := _find_actor(space, key)
		var offset := _feet_of(actor) - _feet_of(other) if other else Vector3.ZERO
		if other and offset.length() < actor.figure.radius + other.figure.radius:
			away += offset.normalized() if offset else Vector3.RIGHT
	return away.limit_length() * actor.figure.radius * NUDGE


func clear(body: Node) -> void:
	for other: RID in _passed.values():
		_except(body, other, false)
	_passed.clear()


## Only another brain's body, of its own team, is passed through.
static func _is_ally(space: Space, actor: Actor, body: Node) -> bool:
	var other := space.find_actor(body)
	if not other or not other.id or other.get_body() != body or not other.find(Part.Role.BRAIN):
		return false
	return space.core.get_actor(other.id)["team"] == space.core.get_actor(actor.id)["team"]


func _part_ways(space: Space, actor: Actor) -> void:
	var body := actor.get_body()
	for key: int in _passed.keys():
		var other := _find_actor(space, key)
		var near := APART * (actor.figure.radius + other.figure.radius) if other else 0.0
		if not other or _feet_of(actor).distance_to(_feet_of(other)) > near:
			_except(body, _passed[key], false)
			_passed.erase(key)


static func _find_actor(space: Space, key: int) -> Actor:
	var body: Node = instance_from_id(key)
	return space.find_actor(body) if body and body.is_inside_tree() else null


static func _feet_of(actor: Actor) -> Vector3:
	return Places.transform_of(actor.get_body()) * actor.figure.offset


## By RID, since the other body may have been freed.
static func _except(body: Node, other: RID, is_on: bool) -> void:
	var server: Object = PhysicsServer3D if body is Node3D else PhysicsServer2D
	var deed := &"body_add_collision_exception" if is_on else &"body_remove_collision_exception"
	server.call(deed, body.call(&"get_rid"), other)
