@tool
extends RefCounted
## Has Godot's physics say which lines of sight are blocked.

const Space = preload("space.gd")

## The instance id of the collider that last blocked a line.
var blocker: int

## An instance id, since the space owns this.
var _space_key: int
var _is_3d: bool
var _world: Resource


func _init(space: Space) -> void:
	_space_key = space.get_instance_id()
	_is_3d = space.is_3d
	_world = space.world_resource


## The core's occluder. Null says that physics cannot be asked now.
func occlude(
	observers: PackedInt64Array,
	targets: PackedInt64Array,
	eyes: Variant,
	points: Variant,
	layers: PackedInt64Array
) -> Variant:
	if not _can_ask():
		return null
	var space: Space = instance_from_id(_space_key)
	var blocked: PackedByteArray = []
	for index: int in observers.size():
		var observer: Node = space.find_body(observers[index])
		var pair: Array[Node] = [observer, space.find_body(targets[index])]
		blocked.append(int(_is_blocked(eyes[index], points[index], layers[index], pair)))
	return blocked


func is_clear(from: Variant, to: Variant, layers: int) -> bool:
	return _can_ask() and not _is_blocked(from, to, layers, [])


func _can_ask() -> bool:
	var setting: String = "physics/%dd/run_on_separate_thread" % (3 if _is_3d else 2)
	return Engine.is_in_physics_frame() or not ProjectSettings.get_setting(setting)


## Casts again past each thing that is one of the bodies' own.
func _is_blocked(from: Variant, to: Variant, layers: int, bodies: Array[Node]) -> bool:
	if from == to:
		return false
	var skipped: Array[RID] = []
	var hit: Dictionary = _cast(from, to, layers, skipped)
	while not hit.is_empty() and bodies.any(_owns.bind(hit)):
		skipped.append(hit["rid"])
		hit = _cast(from, to, layers, skipped)
	blocker = hit.get("collider_id", blocker)
	return not hit.is_empty()


## A body owns what is at or beneath it, and any ancestor that the ray starts inside. One with no
## shapes of its own, such as a head, also owns the character that carries it.
static func _owns(body: Node, hit: Dictionary) -> bool:
	var collider: Node = hit["collider"] if hit["collider"] is Node else null
	if not body or not collider:
		return false
	if collider == body:
		return true
	if body.is_ancestor_of(collider):
		return Space.Places.is_mobile(body)
	var is_bare: bool = body is not CollisionObject2D and body is not CollisionObject3D
	var is_carried: bool = is_bare and Space.Places.is_mobile(collider)
	return (is_carried or not hit["normal"]) and collider.is_ancestor_of(body)


func _cast(from: Variant, to: Variant, layers: int, skipped: Array[RID]) -> Dictionary:
	if _is_3d:
		var ray: PhysicsRayQueryParameters3D = PhysicsRayQueryParameters3D.new()
		ray.from = from
		ray.to = to
		ray.collision_mask = layers
		ray.exclude = skipped
		ray.hit_from_inside = true
		return (_world as World3D).direct_space_state.intersect_ray(ray)
	var flat: PhysicsRayQueryParameters2D = PhysicsRayQueryParameters2D.new()
	flat.from = from
	flat.to = to
	flat.collision_mask = layers
	flat.exclude = skipped
	flat.hit_from_inside = true
	return (_world as World2D).direct_space_state.intersect_ray(flat)
