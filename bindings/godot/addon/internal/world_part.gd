@tool
extends "part.gd"
## What LurkWorld2D and LurkWorld3D share.

const Part = preload("part.gd")
const PhysicsRays = preload("physics_rays.gd")

const ALL_LAYERS: int = 0xFFFFFFFF
const LAST_TEAM: int = 0xFFFFFFFF

## What its node's `set_attitude` was given, by [team, other].
var attitudes: Dictionary

## Of a world that was made on demand: the instance id of the node that it goes under.
var _home: int


## The world node of `member`'s space. If the scene has none, `maker` makes one, which lasts as long
## as the scene of which `member` is a part.
static func find_or_make(member: Node, in_3d: bool, maker: Callable) -> Node:
	if not member or not member.is_inside_tree():
		push_error("Lurk: a world is found through a node that is in the scene tree")
		return null
	var found: Space = Space.of(member, in_3d)
	var present: Node = found.world_node if is_instance_valid(found.world_node) else null
	if not present or (_is_doomed(present) and not _is_doomed(member)):
		var made: LurkWorld = maker.call()
		made._part.adopt(found, member)
	return found.world_node


## Whether it goes at the end of this frame, as a level does that is being swapped for the next.
static func _is_doomed(member: Node) -> bool:
	var above: Node = member
	if member is LurkWorld and not member.get_parent():
		above = instance_from_id((member as LurkWorld)._part._home)
	while above and not above.is_queued_for_deletion():
		above = above.get_parent()
	return above != null


## Joins the space at once and enters the tree later, since the scene may be busy readying itself.
func adopt(own_space: Space, member: Node) -> void:
	space = own_space
	space.world_node = node
	is_inside = true
	var top: Node = member
	while top is not Viewport and top.get_parent() is not Viewport:
		top = top.get_parent()
	_home = top.get_instance_id()
	touch()
	_settle.call_deferred(_home)
	top.tree_exiting.connect(_settle.bind(0), CONNECT_ONE_SHOT)


func _settle(top_id: int) -> void:
	var top: Node = instance_from_id(top_id)
	if node.get_parent():
		return
	if top and top.is_inside_tree() and space.world_node == node:
		top.add_child(node, false, Node.INTERNAL_MODE_BACK)
	else:
		withdraw()
		space.remove(self)
		is_inside = false
		node.queue_free()


func notify(what: int) -> void:
	super(what)
	if what == Node.NOTIFICATION_ENTER_TREE:
		space.world_node = node
		space.random_seed = (node as LurkWorld).random_seed
		show_overlay()


func show_overlay() -> void:
	if is_inside and space.world_node == node:
		space.overlay.show_parts((node as LurkWorld).debug_parts, node)


func apply() -> void:
	var world: LurkWorld = node
	if space.world_node == node:
		_configure(world.ambient, world.blocking_layers, world.physics_rays, world.classifier)
		space.set_attitudes(attitudes)


func withdraw() -> void:
	if space.world_node != node:
		return
	space.world_node = null
	space.overlay.show_parts(0, node)
	if space.core:
		_configure(1.0, ALL_LAYERS, false, Callable())
		space.set_attitudes({})
	# One that this had replaced, such as an autoload's, holds again.
	for part: Part in space.parts:
		if part.node is LurkWorld and part.is_inside and part != self:
			space.world_node = part.node
	if space.world_node:
		var heir: LurkWorld = space.world_node
		heir._part.touch()
		heir._part.show_overlay()


## The core, with the walls read afresh. Null outside the tree.
func get_fresh_core() -> LurkCore:
	var core: LurkCore = get_core()
	if core:
		space.refresh()
	return core


func set_attitude(team: int, other: int, attitude: Lurk.Attitude) -> void:
	if mini(team, other) < 0 or maxi(team, other) > LAST_TEAM:
		push_error("Lurk: teams run from 0 to %d, not %d and %d" % [LAST_TEAM, team, other])
	elif attitude not in Lurk.Attitude.values():
		push_error("Lurk: %d is no Lurk.Attitude" % attitude)
	else:
		attitudes[[team, other]] = attitude
		touch()


func make_noise(position: Variant, radius: float, maker: Node) -> void:
	var core: LurkCore = get_core()
	if core:
		core.make_noise({"maker": space.find_id(maker), "position": position, "radius": radius})


func deal_damage(victim: Node, amount: float, attacker: Node) -> void:
	var core: LurkCore = get_core()
	if not core or not victim:
		return
	if not space.find_id(victim):
		push_error("Lurk: %s takes no damage, as it has no target, brain or sensor" % victim.name)
		return
	space.deal_damage(space.find_actor(victim), amount, attacker)


func test_line(from: Variant, to: Variant) -> bool:
	var core: LurkCore = get_fresh_core()
	if core and space.rays:
		return space.rays.is_clear(from, to, (node as LurkWorld).blocking_layers)
	return core and core.test_line(from, to, null)


## A packed array of the world's own vectors, or an empty Array.
func find_path(from: Variant, to: Variant, radius: float, height: float) -> Variant:
	var core: LurkCore = get_core()
	if not core:
		return []
	space.navigation.want(radius, height)
	space.refresh()
	var navmesh: int = space.navigation.navmesh_for(radius, height)
	return core.find_path(navmesh, from, to).get("points", []) if navmesh else []


func _configure(ambient: float, layers: int, has_rays: bool, classifier: Callable) -> void:
	space.core.set_ambient(ambient)
	space.core.set_blocking_layers(layers)
	# The editor's physics does not run.
	if has_rays != (space.rays != null) and not Engine.is_editor_hint():
		space.rays = PhysicsRays.new(space) if has_rays else null
		space.core.set_occluder(space.rays.occlude if has_rays else Callable())
		space.walls.set_blocks_sight(not has_rays)
	space.core.set_classifier(_classify if classifier.is_valid() else Callable())


func _classify(
	observers: PackedInt64Array, targets: PackedInt64Array, answers: PackedInt32Array
) -> PackedInt32Array:
	var classifier: Callable = (node as LurkWorld).classifier
	for index: int in observers.size():
		var observer: Node = space.find_body(observers[index])
		var target: Node = space.find_body(targets[index])
		if not (observer and target and classifier.is_valid()):
			continue
		var attitude: Variant = classifier.call(observer, target, answers[index])
		if attitude is not int or attitude not in Lurk.Attitude.values():
			push_error("Lurk: the classifier must return a Lurk.Attitude, not %s" % [attitude])
			break
		answers[index] = attitude
	return answers
