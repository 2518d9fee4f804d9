@tool
extends RefCounted
## Has Godot's physics say which lines of sight are blocked.

const Space = preload("space.gd")

var _space: Space


func _init(space: Space) -> void:
	_space = space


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
	var blocked: PackedByteArray = []
	for index: int in observers.size():
		var observer: Node = _space.find_body(observers[index])
		var pair: Array[Node] = [observer, _space.find_body(targets[index])]
		blocked.append(int(_is_blocked(eyes[index], points[index], layers[index], pair)))
	return blocked


func is_clear(from: Variant, to: Variant, layers: int) -> bool:
	return _can_ask() and not _is_blocked(from, to, layers, [])


func _can_ask() -> bool:
	var setting: String = "physics/%dd/run_on_separate_thread" % (3 if _space.is_3d else 2)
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
	return not hit.is_empty()


## A body owns what is at or beneath it, and any ancestor that the ray starts inside.
static func _owns(body: Node, hit: Dictionary) -> bool:
	var collider: Node = hit["collider"] if hit["collider"] is Node else null
	if not body or not collider:
		return false
	if collider == body:
		return true
	if body.is_ancestor_of(collider):
		return Space.Places.is_mobile(body)
	return not hit["normal"] and collider.is_ancestor_of(body)


func _cast(from: Variant, to: Variant, layers: int, skipped: Array[RID]) -> Dictionary:
	if _space.is_3d:
		var ray: PhysicsRayQueryParameters3D = PhysicsRayQueryParameters3D.new()
		ray.from = from
		ray.to = to
		ray.collision_mask = layers
		ray.exclude = skipped
		ray.hit_from_inside = true
		return (_space.world_resource as World3D).direct_space_state.intersect_ray(ray)
	var flat: PhysicsRayQueryParameters2D = PhysicsRayQueryParameters2D.new()
	flat.from = from
	flat.to = to
	flat.collision_mask = layers
	flat.exclude = skipped
	flat.hit_from_inside = true
	return (_space.world_resource as World2D).direct_space_state.intersect_ray(flat)
