@tool
extends RefCounted
## One node's walls, as solids of the core.
##
## The defs have the node's basis built in, as it was when they were read. So scale and skew need
## no special case, and while the node only moves and turns, its solids are only moved.

const Frames = preload("frames.gd")
const Inside = preload("inside.gd")
const Ledger = preload("ledger.gd")
const Places = preload("../places.gd")

## Beside the WALL_* flags: the solids must be made again even if their shapes are the same.
const RECAST: int = 8
## The actors that are inside its shapes have changed.
const RECLAIMED: int = 16
const SENSES: int = LurkCore.BLOCKS_SIGHT | LurkCore.BLOCKS_SOUND
## How many physics frames an opened door must rest before it stops paths again.
const OPEN_FRAMES: int = 60


## Defs that change together, and their solids.
class Group:
	var defs: Array[Dictionary]
	var solids: PackedInt64Array
	## For each solid: which of the wall's jobs it does, as BLOCKS flags.
	var jobs: PackedByteArray
	## For each solid: the index of its def.
	var origins: PackedInt32Array
	## By the index of a solid that holds an actor: its copy, which blocks sight and sound.
	var copies: Dictionary[int, int]
	## A box round each def. Empty until it is needed.
	var _boxes: Array[AABB]

	func get_boxes() -> Array[AABB]:
		for index: int in range(_boxes.size(), defs.size()):
			_boxes.append(Inside.measure(defs[index]))
		return _boxes


var node: Node
var key: int
## The node's LurkWall, or null.
var wall: LurkWall
## Whether it, or what carries it, is of a class that is meant to move.
var is_mobile: bool
## How many times its solids have been moved since they were made.
var move_count: int
## Whether the last `measure` met a world boundary.
var has_boundary: bool

var _ledger: Ledger
var _groups: Dictionary[Variant, Group] = {}
var _slots: PackedInt64Array = []
var _resources: Array[Resource] = []
var _basis: Basis
var _position: Vector3
var _rotation: Quaternion
## An AABB round the defs, or null until it is needed.
var _bounds: Variant
var _layers: int
var _is_enabled: bool
var _is_closed: bool
## The actor that owns the whole node, or 0.
var _actor: int
## The physics frame at which the door was opened or last moved, or -1 while it is shut.
var _opened_at: int = -1


func _init(ledger: Ledger, new_node: Node) -> void:
	_ledger = ledger
	node = new_node
	key = node.get_instance_id()


## Takes in the changes that `flags` name.
func apply(flags: int) -> void:
	var frame: Transform3D = Places.transform_of(node)
	if not Frames.is_usable(frame):
		_clear()
		_basis = Basis.from_scale(Vector3.ZERO)
		_watch_node()
		return
	if flags & RECAST or not _follow(frame):
		_start(frame)
		flags |= LurkCore.WALL_RESHAPED
	_switch()
	if flags & LurkCore.WALL_RESHAPED:
		_read()
	if flags & RECLAIMED:
		for group: Group in _groups.values():
			_hand_out(group)


## Removes its solids. The node may be gone.
func close() -> void:
	_clear()
	unwatch()
	_listen([])
	_ledger.polled.erase(key)
	_ledger.unmeasured.erase(key)


## Called in each update while the key is in the ledger's `polled`.
func poll() -> void:
	pass


## A box round its shapes in the world, or null if it has none.
func measure() -> Variant:
	if _groups.is_empty():
		return null
	if _bounds == null:
		has_boundary = false
		for group: Group in _groups.values():
			for def: Dictionary in group.defs:
				has_boundary = has_boundary or (def.has(&"a") and def.has(&"points"))
			for box: AABB in group.get_boxes():
				var so_far: AABB = box if _bounds == null else _bounds
				_bounds = so_far.merge(box)
	return Transform3D(Basis(_rotation), _position) * _bounds


## The filled defs that hold one of the points, which are in the node's own frame.
func find_held(points: PackedVector3Array) -> Array[Dictionary]:
	var held: Array[Dictionary] = []
	if points.is_empty():
		return held
	for group: Group in _groups.values():
		for index: int in group.defs.size():
			if _def_holds(group, index, points):
				held.append(group.defs[index])
	return held


func is_meant_to_stay() -> bool:
	return not is_mobile and not (wall and wall.door)


func get_solids() -> PackedInt64Array:
	var solids: PackedInt64Array = []
	for group: Group in _groups.values():
		solids.append_array(group.solids)
	return solids


## A restore has voided the ids of the solids that belong to actors.
func forget_actors() -> void:
	for group: Group in _groups.values():
		for solid: int in group.solids if _actor else PackedInt64Array(group.copies.values()):
			_ledger.source_by_solid.erase(solid)
			_ledger.mark(key, RECAST if _actor else RECLAIMED)
		for index: int in group.copies:
			group.copies[index] = 0
		if _actor:
			group.solids.clear()


## Lets paths through the door. It blocks sight and sound until the game moves it.
func open() -> void:
	_opened_at = Engine.get_physics_frames()
	write_blocking()


## Shuts an opened door that has come to rest. Returns whether it is shut.
func try_shutting() -> bool:
	if _opened_at >= 0 and Engine.get_physics_frames() - _opened_at >= OPEN_FRAMES:
		_opened_at = -1
		write_blocking()
	return _opened_at < 0


## Tells the core what each solid now blocks.
func write_blocking() -> void:
	for group: Group in _groups.values():
		for index: int in group.solids.size():
			_write_solid(group, index)


## For a change of resource or property that the node announces.
func reshape() -> void:
	_ledger.mark(key, LurkCore.WALL_RESHAPED)


func recast() -> void:
	_ledger.mark(key, RECAST)


## Overridden: puts every group, with `_basis` built in.
func _read() -> void:
	pass


## Overridden: has the watch look at the node alone.
func _watch_node() -> void:
	pass


func _get_layers() -> int:
	return node.get(&"collision_layer")


func _collides() -> bool:
	return true


func _is_meant_to_move() -> bool:
	return false


## Overridden by sources whose defs cannot be turned.
func _can_turn() -> bool:
	return true


func _watch(watched: Node, sort: int) -> void:
	_slots.append(_ledger.core.watch_wall(watched, sort, key))


func unwatch() -> void:
	for slot: int in _slots:
		_ledger.core.unwatch_wall(slot)
	_slots.clear()


## Holding the resources also keeps a new one from taking the address of one that is watched.
func _listen(resources: Array[Resource]) -> void:
	for resource: Resource in _resources:
		if resource.changed.is_connected(reshape):
			resource.changed.disconnect(reshape)
	_resources = resources
	for resource: Resource in _resources:
		if not resource.changed.is_connected(reshape):
			resource.changed.connect(reshape)


## Returns false if no rigid move takes the solids there.
func _follow(frame: Transform3D) -> bool:
	var rotation: Quaternion = Quaternion.IDENTITY
	if frame.basis != _basis:
		if _basis.determinant() == 0.0 or not _can_turn():
			return false
		var turn: Basis = frame.basis * _basis.inverse()
		if not Frames.is_rotation(turn):
			return false
		rotation = turn.get_rotation_quaternion()
	if frame.origin == _position and rotation == _rotation:
		return true
	_position = frame.origin
	_rotation = rotation
	for group: Group in _groups.values():
		for solid: int in group.solids:
			_ledger.core.move_solid(solid, _position, _rotation)
		for solid: int in group.copies.values():
			if solid:
				_ledger.core.move_solid(solid, _position, _rotation)
	if _opened_at >= 0:
		_opened_at = Engine.get_physics_frames()
	if not _groups.is_empty():
		_note_change()
		move_count += 1
	return true


func _start(frame: Transform3D) -> void:
	_clear()
	_basis = frame.basis
	_position = frame.origin
	_rotation = Quaternion.IDENTITY
	move_count = 0
	_actor = 0
	is_mobile = _is_meant_to_move()
	var ancestor: Node = node
	while ancestor:
		if ancestor is PhysicsBody2D or ancestor is PhysicsBody3D:
			var is_static: bool = ancestor is StaticBody2D or ancestor is StaticBody3D
			var is_animated: bool = ancestor is AnimatableBody2D or ancestor is AnimatableBody3D
			is_mobile = is_mobile or is_animated or not is_static
		if not _actor:
			_actor = _ledger.actor_by_body.get(ancestor.get_instance_id(), 0)
		ancestor = ancestor.get_parent()


func _switch() -> void:
	var layers: int = _get_layers()
	var is_enabled: bool = _collides()
	if layers != _layers or is_enabled != _is_enabled:
		_layers = layers
		_is_enabled = is_enabled
		if not _groups.is_empty():
			write_blocking()
			_note_change()


func _write_solid(group: Group, index: int) -> void:
	var layers: int = group.defs[group.origins[index]].get(&"layers", _layers)
	var job: int = group.jobs[index]
	var blocks: int = job & _get_blocks()
	var copy: int = group.copies.get(index, 0)
	if copy:
		_ledger.core.set_solid_blocking(copy, layers, blocks & SENSES)
		_ledger.core.enable_solid(copy, _is_enabled)
		blocks &= ~SENSES
	_ledger.core.set_solid_blocking(group.solids[index], layers, blocks)
	_ledger.core.enable_solid(group.solids[index], _is_on(job))


func _get_blocks() -> int:
	var blocks: int = wall.blocks if wall else LurkCore.BLOCKS_ALL
	return blocks if _ledger.blocks_sight else blocks & ~LurkCore.BLOCKS_SIGHT


func _is_on(job: int) -> bool:
	return _is_enabled and not (_opened_at >= 0 and job == LurkCore.BLOCKS_MOVEMENT)


func _note_change() -> void:
	if _actor:
		return
	_ledger.unmeasured[key] = true
	if is_meant_to_stay() and move_count < 2:
		_ledger.fixed_revision += 1


## Makes these the defs of a group. Nothing happens if they already are.
func _put(group_key: Variant, defs: Array[Dictionary]) -> void:
	var group: Group = _groups.get(group_key)
	if group and group.defs == defs:
		return
	if group:
		_remove_solids(group)
		_groups.erase(group_key)
	if defs.is_empty():
		return
	group = Group.new()
	group.defs = defs
	_groups[group_key] = group
	# A map's box only grows, so that a changed cell does not cost the whole map.
	if _bounds != null and _groups.size() > 64:
		for box: AABB in group.get_boxes():
			var so_far: AABB = _bounds
			_bounds = so_far.merge(box)
	else:
		_bounds = null
	_note_change()
	# An enemy that opens a door switches off a solid, and that must not let sight through.
	var is_door: bool = wall and wall.door and not _actor
	for job: int in [SENSES, LurkCore.BLOCKS_MOVEMENT] if is_door else [LurkCore.BLOCKS_ALL]:
		for index: int in defs.size():
			var solid: int = _add_solid(defs[index], job, _actor)
			if solid:
				group.solids.append(solid)
				group.jobs.append(job)
				group.origins.append(index)
	if _ledger.claims.has(key):
		_hand_out(group)


## Gives each actor that is inside a solid its own copy.
func _hand_out(group: Group) -> void:
	for index: int in 0 if _actor else group.solids.size():
		var origin: int = group.origins[index]
		var holder: int = _find_holder(group, origin) if group.jobs[index] & SENSES else 0
		if holder or group.copies.has(index):
			var old: int = group.copies.get(index, 0)
			_remove_solid(old)
			group.copies.erase(index)
			if holder:
				group.copies[index] = _add_solid(group.defs[origin], SENSES, holder)
			_write_solid(group, index)


func _add_solid(shape: Dictionary, job: int, actor: int) -> int:
	var def: Dictionary = {
		&"name": String(node.name),
		&"position": _position,
		&"rotation": _rotation,
		&"layers": _layers,
		&"blocks": job & _get_blocks(),
		&"enabled": _is_on(job),
		&"actor": actor,
		&"follows": false,
		# In 2D every wall cuts the scene's regions, so that bodies keep their own radius from it.
		&"movable": not (_ledger.is_3d and is_meant_to_stay()),
	}
	if wall:
		def[&"transmission"] = wall.transmission
		if job & LurkCore.BLOCKS_MOVEMENT:
			def[&"door"] = wall.door
			def[&"cost"] = wall.cost
	def.merge(shape, true)
	var solid: int = _ledger.core.add_solid(def)
	if solid:
		_ledger.source_by_solid[solid] = key
	return solid


## The first actor that has a point in the def, or 0.
func _find_holder(group: Group, index: int) -> int:
	if _ledger.claims.has(key):
		for actor: int in _ledger.claims[key]:
			var points: PackedVector3Array = _ledger.claims[key][actor]
			if _def_holds(group, index, points):
				return actor
	return 0


func _def_holds(group: Group, index: int, points: PackedVector3Array) -> bool:
	var box: AABB = group.get_boxes()[index]
	for point: Vector3 in points:
		var placed: Vector3 = _basis * point
		if box.has_point(placed) and _ledger.inside.holds(group.defs[index], placed, _is_closed):
			return true
	return false


func _clear() -> void:
	for group: Group in _groups.values():
		_remove_solids(group)
	_groups.clear()


func _remove_solids(group: Group) -> void:
	_note_change()
	for solid: int in group.solids:
		_remove_solid(solid)
	for solid: int in group.copies.values():
		_remove_solid(solid)


func _remove_solid(solid: int) -> void:
	if _ledger.source_by_solid.erase(solid):
		_ledger.core.remove_solid(solid)
