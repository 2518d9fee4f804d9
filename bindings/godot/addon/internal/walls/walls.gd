@tool
extends RefCounted
## Keeps the core's solids the same as the walls of one World2D or World3D.

## A spatial node has entered the tree, or any node has left it.
signal node_added(node: Node)
signal node_removed(node: Node)
## The core's watch has seen a change under a key that is no wall's.
signal other_changed(key: int)

const BodySource = preload("body_source.gd")
const CsgSource = preload("csg_source.gd")
const Frames = preload("frames.gd")
const GridSource = preload("grid_source.gd")
const Holders = preload("holders.gd")
const Ledger = preload("ledger.gd")
const Places = preload("../places.gd")
const Source = preload("source.gd")
const TileSource = preload("tile_source.gd")

var ledger: Ledger
## By the instance ids of their nodes.
var sources: Dictionary[int, Source] = {}

var _root: Node
var _tree: SceneTree
var _world: Resource
var _was_paused: bool
## Sources whose nodes have gone. Their solids wait, since a node can be freed during a step.
var _departed: Array[Source] = []
var _open_doors: Dictionary[int, bool] = {}
## For each actor, the instance ids of the nodes where the ledger has it.
var _stakes: Dictionary[int, PackedInt64Array] = {}


func _init(core: LurkCore, root: Node, world_resource: Resource, is_3d: bool) -> void:
	ledger = Ledger.new(core, is_3d)
	_root = root
	_world = world_resource
	_tree = Engine.get_main_loop() as SceneTree
	_was_paused = _tree.paused
	_tree.node_added.connect(_on_node_added)
	_tree.node_removed.connect(_on_node_removed)
	if root.is_inside_tree():
		_scan(root)


func update() -> void:
	if _tree.paused != _was_paused:
		# While it is paused, the watch cannot tell that a body has been disabled.
		_was_paused = _tree.paused
		_mark_all(LurkCore.WALL_SWITCHED)
	var found: PackedInt64Array = ledger.core.poll_walls()
	for index: int in range(0, found.size(), 2):
		if sources.has(found[index]):
			ledger.mark(found[index], found[index + 1])
		else:
			other_changed.emit(found[index])
	for key: int in ledger.polled.keys():
		if sources.has(key):
			sources[key].poll()
	_apply()
	for key: int in _open_doors.keys():
		if not sources.has(key) or sources[key].try_shutting():
			_open_doors.erase(key)


func close() -> void:
	if not _tree.node_added.is_connected(_on_node_added):
		return
	_tree.node_added.disconnect(_on_node_added)
	_tree.node_removed.disconnect(_on_node_removed)
	_departed.append_array(sources.values())
	sources.clear()
	_apply()


## Off while Godot's physics casts the rays.
func set_blocks_sight(is_on: bool) -> void:
	if is_on != ledger.blocks_sight:
		ledger.blocks_sight = is_on
		for source: Source in sources.values():
			source.write_blocking()


func node_of(solid: int) -> Node:
	var source: Source = sources.get(ledger.source_by_solid.get(solid, 0))
	return source.node if source else null


## For an `opened` event.
func take_opening(solid: int, by: Node) -> void:
	var source: Source = sources.get(ledger.source_by_solid.get(solid, 0))
	if source and source.wall:
		source.open()
		_open_doors[source.key] = true
		source.wall.opened.emit(by)


## Gives an actor its own walls. The `points` are its eyes and its centre, in the world.
func set_actor(actor: int, body: Node, points: Array) -> void:
	var stakes: PackedInt64Array = []
	var key: int = body.get_instance_id()
	if Places.is_mobile(body):
		stakes.append(key)
		if ledger.actor_by_body.get(key) != actor:
			ledger.actor_by_body[key] = actor
			_recast_beneath(body)
	var node: Node = body
	while node:
		var can_hold: bool = node is PhysicsBody2D or node is PhysicsBody3D or node is CSGShape3D
		if can_hold and (node != body or stakes.is_empty()):
			stakes.append(node.get_instance_id())
			_claim(actor, node, points)
		node = node.get_parent()
	if _stakes.has(actor):
		for old: int in _stakes[actor]:
			if not stakes.has(old):
				_unclaim(actor, old)
	_stakes[actor] = stakes
	_apply()


## Call it before the core removes the actor, and with it the actor's solids.
func remove_actor(actor: int) -> void:
	if _stakes.has(actor):
		for key: int in _stakes[actor]:
			_unclaim(actor, key)
		_stakes.erase(actor)
	_apply()


func before_save() -> void:
	update()
	ledger.core.seal_level()


## A restore does not touch what is marked as the level.
func before_restore() -> void:
	before_save()


## Removes the actors' solids that came with the snapshot. `set_actor` then makes them afresh.
func after_restore() -> void:
	_stakes.clear()
	ledger.claims.clear()
	ledger.actor_by_body.clear()
	for source: Source in sources.values():
		source.forget_actors()
	for solid: int in ledger.core.get_solids():
		if not ledger.source_by_solid.has(solid):
			ledger.core.remove_solid(solid)


## From now on, also follows the cells of layers that have navigation polygons and no walls.
func follow_ground() -> void:
	ledger.is_navigating = true
	for source: Source in sources.values():
		if source is TileSource and not ledger.polled.has(source.key):
			source.reshape()
	_apply()


## Before a 3D bake: a static body that has moved just once was being put in place, and is fixed.
func settle() -> void:
	for source: Source in sources.values():
		if source.move_count == 1 and source.is_meant_to_stay():
			source.recast()
	_apply()


## Whether a node that is in the tree belongs to this world.
func is_here(node: Node) -> bool:
	if Engine.is_editor_hint() and not _root.is_ancestor_of(node):
		return false
	return Places.is_spatial(node, ledger.is_3d) and Places.world_of(node, ledger.is_3d) == _world


func _scan(node: Node) -> void:
	_consider(node)
	for child: Node in node.get_children(true):
		_scan(child)


func _on_node_added(node: Node) -> void:
	if node is Node2D or node is Node3D or node is LurkWall:
		_consider(node)


func _consider(node: Node) -> void:
	if node is LurkWall:
		_add_wall(node as LurkWall)
	elif Holders.is_holder(node):
		_mark_parent(node, LurkCore.WALL_RESHAPED)
	elif node is StaticBody2D or node is StaticBody3D or node is TileMapLayer or node is GridMap:
		_add_source(node)
	elif node is CSGShape3D and node.get_parent() is not CSGShape3D:
		_add_source(node)
	node_added.emit(node)


func _add_source(node: Node) -> void:
	if sources.has(node.get_instance_id()) or not is_here(node):
		return
	var source: Source
	if node is TileMapLayer:
		source = TileSource.new(ledger, node)
	elif node is GridMap:
		source = GridSource.new(ledger, node)
	elif node is CSGShape3D:
		source = CsgSource.new(ledger, node)
	else:
		source = BodySource.new(ledger, node)
	sources[source.key] = source
	source.recast()


func _add_wall(wall: LurkWall) -> void:
	var parent: Node = wall.get_parent()
	if parent is CollisionObject2D or parent is CollisionObject3D:
		_add_source(parent)
	var source: Source = sources.get(parent.get_instance_id())
	if source and not source.wall:
		source.wall = wall
		wall._changed.connect(source.recast)
		source.recast()


func _on_node_removed(node: Node) -> void:
	if sources.has(node.get_instance_id()):
		_remove_source(node.get_instance_id())
	elif node is LurkWall:
		_remove_wall(node as LurkWall)
	elif Holders.is_holder(node):
		_mark_parent(node, LurkCore.WALL_RESHAPED)
	node_removed.emit(node)


func _remove_source(key: int) -> void:
	sources[key].unwatch()
	_departed.append(sources[key])
	sources.erase(key)


func _remove_wall(wall: LurkWall) -> void:
	var parent: Node = wall.get_parent()
	var source: Source = sources.get(parent.get_instance_id())
	if not source or source.wall != wall:
		return
	wall._changed.disconnect(source.recast)
	source.wall = null
	source.recast()
	if source is BodySource and not (parent is StaticBody2D or parent is StaticBody3D):
		_remove_source(source.key)
	for sibling: Node in parent.get_children():
		if sibling is LurkWall and sibling != wall and sibling.is_inside_tree():
			_add_wall(sibling as LurkWall)


func _mark_parent(node: Node, flags: int) -> void:
	var key: int = node.get_parent().get_instance_id()
	if sources.has(key):
		ledger.mark(key, flags)


func _mark_all(flags: int) -> void:
	for key: int in sources:
		ledger.mark(key, flags)


func _apply() -> void:
	if not _departed.is_empty():
		for source: Source in _departed:
			source.close()
		_departed.clear()
	if ledger.changes.is_empty():
		return
	var changes: Dictionary[int, int] = ledger.changes
	ledger.changes = {}
	for key: int in changes:
		if sources.has(key):
			sources[key].apply(changes[key])


func _claim(actor: int, node: Node, points: Array) -> void:
	var key: int = node.get_instance_id()
	var frame: Transform3D = Places.transform_of(node)
	var local: PackedVector3Array = []
	if Frames.is_usable(frame):
		for point: Variant in points:
			local.append(frame.affine_inverse() * Places.widen(point))
	var claims: Dictionary = ledger.claims.get_or_add(key, {})
	var old: PackedVector3Array = claims.get(actor, PackedVector3Array())
	claims[actor] = local
	var source: Source = sources.get(key)
	if source and source.find_held(old) != source.find_held(local):
		ledger.mark(key, Source.RECLAIMED)


func _unclaim(actor: int, key: int) -> void:
	if ledger.actor_by_body.get(key) == actor:
		ledger.actor_by_body.erase(key)
		var body: Node = instance_from_id(key)
		if body:
			_recast_beneath(body)
	if ledger.claims.has(key) and ledger.claims[key].has(actor):
		var points: PackedVector3Array = ledger.claims[key][actor]
		if sources.has(key) and sources[key].find_held(points):
			ledger.mark(key, Source.RECLAIMED)
		ledger.claims[key].erase(actor)
		if ledger.claims[key].is_empty():
			ledger.claims.erase(key)


func _recast_beneath(node: Node) -> void:
	if sources.has(node.get_instance_id()):
		sources[node.get_instance_id()].recast()
	for child: Node in node.get_children(true):
		_recast_beneath(child)
