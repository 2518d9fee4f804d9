@tool
extends "source.gd"
## The walls of a CollisionObject2D or CollisionObject3D. The two have the same methods, but no base
## in common, so they are called by name.

const Holders = preload("holders.gd")
const Shapes2D = preload("shapes_2d.gd")
const Shapes3D = preload("shapes_3d.gd")

var _owners: PackedInt32Array
## The shape owners that a script made, which have no node to watch.
var _bare_owners: PackedInt32Array
var _bare_state: Array


func poll() -> void:
	if _owners != node.call(&"get_shape_owners") or _get_bare_state() != _bare_state:
		reshape()


func _get_bare_state() -> Array:
	var state: Array = []
	for id: int in _bare_owners:
		state.append(node.call(&"shape_owner_get_transform", id))
		state.append(_get_shapes(id))
	return state


func _collides() -> bool:
	if node.can_process() or node.get(&"disable_mode") != CollisionObject2D.DISABLE_MODE_REMOVE:
		return true
	var ancestor: Node = node
	while ancestor.process_mode == Node.PROCESS_MODE_INHERIT and ancestor.get_parent():
		ancestor = ancestor.get_parent()
	return ancestor.process_mode != Node.PROCESS_MODE_DISABLED


func _is_meant_to_move() -> bool:
	return node is Area2D or node is Area3D


func _watch_node() -> void:
	unwatch()
	_watch(node, LurkCore.AS_BODY_3D if _ledger.is_3d else LurkCore.AS_BODY_2D)


func _read() -> void:
	_watch_node()
	var resources: Array[Resource] = []
	_owners = node.call(&"get_shape_owners")
	_bare_owners.clear()
	for id: int in _owners:
		var holder: Object = node.call(&"shape_owner_get_owner", id)
		if Holders.is_holder(holder):
			_watch(holder as Node, Holders.sort_of(holder))
		else:
			_bare_owners.append(id)
		var shapes: Array[Resource] = _get_shapes(id)
		resources.append_array(shapes)
		_put(id, _describe_3d(id, shapes) if _ledger.is_3d else _describe_2d(id, holder, shapes))
	for id: int in _groups.keys():
		if not _owners.has(id):
			_put(id, [])
	_listen(resources)
	_bare_state = _get_bare_state()
	if _bare_owners.is_empty():
		_ledger.polled.erase(key)
	else:
		_ledger.polled[key] = true


## None if the owner is disabled.
func _get_shapes(id: int) -> Array[Resource]:
	var shapes: Array[Resource] = []
	if not node.call(&"is_shape_owner_disabled", id):
		for index: int in node.call(&"shape_owner_get_shape_count", id):
			shapes.append(node.call(&"shape_owner_get_shape", id, index))
	return shapes


func _describe_2d(id: int, holder: Object, shapes: Array[Resource]) -> Array[Dictionary]:
	var local: Transform2D = (node as CollisionObject2D).shape_owner_get_transform(id)
	var frame: Transform2D = Frames.flatten(_basis) * local
	var defs: Array[Dictionary] = []
	if shapes.is_empty() or not Frames.is_usable(Places.widen_transform(frame)):
		return defs
	var polygon: CollisionPolygon2D = holder as CollisionPolygon2D
	if polygon and polygon.build_mode == CollisionPolygon2D.BUILD_SOLIDS:
		return Shapes2D.polygon(polygon.polygon, frame)
	for shape: Shape2D in shapes:
		defs.append_array(Shapes2D.describe(shape, frame))
	return defs


func _describe_3d(id: int, shapes: Array[Resource]) -> Array[Dictionary]:
	var local: Transform3D = (node as CollisionObject3D).shape_owner_get_transform(id)
	var frame: Transform3D = Transform3D(_basis) * local
	var defs: Array[Dictionary] = []
	if Frames.is_usable(frame):
		for shape: Shape3D in shapes:
			defs.append_array(Shapes3D.describe(shape, frame))
	return defs
