@tool
extends RefCounted
## Lurk's world for one World2D or World3D. The first Lurk node makes it, and it goes with the last.
##
## Changes to nodes are only noted, and reach the core together at the next [method flush]. So it
## does not matter in what order a scene's nodes enter the tree.

signal stepped
## A Lurk node has come, gone or been changed.
signal changed

const Actor = preload("actor.gd")
const Breeds = preload("breeds.gd")
const Herald = preload("herald.gd")
const Navigation = preload("navigation/navigation.gd")
const Overlay = preload("overlay.gd")
const Part = preload("part.gd")
const PhysicsRays = preload("physics_rays.gd")
const Places = preload("places.gd")
const Space = preload("space.gd")
const Walls = preload("walls/walls.gd")

## The instance ids of the spaces, by those of their worlds.
static var _spaces: Dictionary[int, int] = {}

var is_3d: bool
var root: Viewport
var world_resource: Resource
## These four are null until the first flush.
var core: LurkCore
var walls: Walls
var navigation: Navigation
var breeds: Breeds
var overlay: Overlay = Overlay.new(self)
## Null unless Godot's physics casts the rays of sight.
var rays: PhysicsRays
var random_seed: int
## The LurkWorld that is in the tree, or null.
var world_node: Node
## Each of these dictionaries of parts is a set, in the order of arrival.
var parts: Dictionary[Part, bool] = {}
var actors: Dictionary[int, Actor] = {}
## By actor id, the instance ids of its body, and of its sensor and brain nodes. The body of an
## actor that is removed stays here until its closing events are told.
var bodies: Dictionary[int, int] = {}
var listeners: Dictionary[int, PackedInt64Array] = {}
## The attitudes that the core has been given, by [team, other].
var attitudes: Dictionary
## Counts restores, each of which voids the events that are being told.
var epoch: int

var _by_body: Dictionary[int, Actor] = {}
var _changed_parts: Dictionary[Part, bool] = {}
var _changed_actors: Dictionary[Actor, bool] = {}
var _pausing: Dictionary[Part, bool] = {}
var _before: Dictionary[Part, bool] = {}
var _after: Dictionary[Part, bool] = {}
var _props: Dictionary[Part, bool] = {}
var _observers: Dictionary[Part, bool] = {}
var _body_watchers: Dictionary[Part, bool] = {}
var _departed: Array[int] = []
var _is_flushing: bool


static func of(node: Node, in_3d: bool) -> Space:
	var world: Resource = Places.world_of(node, in_3d)
	var known: int = _spaces.get(world.get_instance_id(), 0)
	if known:
		return instance_from_id(known)
	var space: Space = new()
	space.is_3d = in_3d
	space.world_resource = world
	space.root = node.get_viewport() if Engine.is_editor_hint() else node.get_tree().root
	if not Engine.is_editor_hint():
		node.get_tree().physics_frame.connect(space._schedule)
	space.overlay.show_parts(0, node)
	_spaces[world.get_instance_id()] = space.get_instance_id()
	return space


static func list() -> Array[Space]:
	var spaces: Array[Space] = []
	spaces.assign(_spaces.values().map(instance_from_id))
	return spaces


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_spaces.erase(world_resource.get_instance_id())
		if core:
			navigation.close()
			walls.close()


func add(part: Part) -> void:
	parts[part] = true
	_pausing[part] = true
	if part.runs_before:
		_before[part] = true
	if part.runs_after:
		_after[part] = true
	if part.is_prop:
		_props[part] = true
	if part.role == Part.Role.BRAIN or part.role == Part.Role.SENSOR:
		_observers[part] = true
	touch(part)


func remove(part: Part) -> void:
	for group: Dictionary in [parts, _changed_parts, _pausing, _before, _after, _observers]:
		group.erase(part)
	_body_watchers.erase(part)
	_props.erase(part)
	_detach(part)
	changed.emit()


func touch(part: Part) -> void:
	_changed_parts[part] = true
	changed.emit()


func note_pause(part: Part) -> void:
	_pausing[part] = true


## For a part that names another body: while `is_on`, it checks when any actor comes or goes.
func watch_bodies(part: Part, is_on: bool) -> void:
	if is_on:
		_body_watchers[part] = true
	else:
		_body_watchers.erase(part)


## The core has been restored, so every id that is known here is void.
func forget_actors() -> void:
	epoch += 1
	for table: Dictionary in [actors, bodies, listeners]:
		table.clear()
	_departed.clear()


## The actor of the node, or of its nearest ancestor that has one. Otherwise null.
func find_actor(node: Node) -> Actor:
	while node:
		var actor: Actor = _by_body.get(node.get_instance_id())
		if actor:
			return actor
		node = node.get_parent()
	return null


## The id of that actor, or 0.
func find_id(node: Node) -> int:
	var actor: Actor = find_actor(node)
	return actor.id if actor else 0


## Whether a brain or a target has this very node as its body.
func is_body(node: Node) -> bool:
	var actor: Actor = _by_body.get(node.get_instance_id())
	return actor and actor.is_perceivable()


## The body of an actor. Null if there is none, or it has been freed.
func find_body(id: int) -> Node:
	var key: int = bodies.get(id, 0)
	return instance_from_id(key)


## A blow from an attacker that has no place comes from where the victim is.
func deal_damage(victim: Actor, amount: float, attacker: Node) -> void:
	var def: Dictionary = {"victim": victim.id, "attacker": find_id(attacker), "amount": amount}
	var is_placed: bool = Places.is_spatial(attacker, is_3d) and attacker.is_inside_tree()
	def["from"] = Places.position_of(attacker if is_placed else victim.get_body())
	core.deal_damage(def)


## Gives the core these attitudes, and puts the rest back as they are in a new world.
func set_attitudes(wanted: Dictionary) -> void:
	for teams: Array in attitudes.merged(wanted):
		var team: int = teams[0]
		var other: int = teams[1]
		var usual: int = Lurk.Attitude.FRIENDLY if team == other else Lurk.Attitude.HOSTILE
		var attitude: int = wanted.get(teams, usual if team and other else Lurk.Attitude.NEUTRAL)
		if core.get_attitude(team, other) != attitude:
			core.set_attitude(team, other, attitude)
	attitudes = wanted.duplicate()


## Puts every change to Lurk's own nodes into the core.
func flush() -> void:
	if _is_flushing or (core and _changed_parts.is_empty() and _changed_actors.is_empty()):
		return
	_is_flushing = true
	if not core:
		_open()
	while not (_changed_parts.is_empty() and _changed_actors.is_empty()):
		_apply_changes()
	_is_flushing = false


## Also reads the walls and the navigation afresh, which costs in proportion to the level.
func refresh() -> void:
	flush()
	walls.update()
	flush()
	navigation.update(_list_places)
	for part: Part in _props:
		part.keep_up()


## For the editor, where nothing steps: reads where every node and wall is, but not the navigation.
## With `measures`, it also puts each actor together again from its shapes.
func read_scene(measures: bool) -> void:
	if measures:
		for actor: Actor in actors.values():
			_changed_actors[actor] = true
	flush()
	walls.update()
	core.read_poses(0.0)
	for part: Part in parts:
		part.keep_up()


func _open() -> void:
	core = LurkCore.new()
	var def: Dictionary = {"space": int(is_3d), "seed": random_seed}
	def["units_per_metre"] = 1.0 if is_3d else Places.PIXELS_PER_METRE
	core.create_world(def)
	walls = Walls.new(core, root, world_resource, is_3d)
	walls.other_changed.connect(_check_figure)
	navigation = Navigation.new(core, root, is_3d, walls)
	breeds = Breeds.new(core, is_3d, _run_hook)
	walls.update()


## Every LurkState of every brain is called through here.
func _run_hook(id: int, state: String, phase: int, seconds: float) -> void:
	var actor: Actor = actors.get(id)
	var brain: Part = actor.find(Part.Role.BRAIN) if actor else null
	if brain:
		(brain.node as LurkBrain)._runner.run_hook(state, phase, seconds)


func _apply_changes() -> void:
	var touched: Array[Part] = _changed_parts.keys()
	_changed_parts.clear()
	# Sensors come second, because they look for the bodies that the others make.
	for role: Part.Role in [Part.Role.BRAIN, Part.Role.TARGET, Part.Role.SENSOR]:
		for part: Part in touched:
			if part.role == role:
				_attach(part)
	var batch: Array[Actor] = _changed_actors.keys()
	_changed_actors.clear()
	var has_new_cast: bool = false
	for actor: Actor in batch:
		var old_id: int = actor.id
		if actor.parts.is_empty():
			_release(actor)
		else:
			_apply_actor(actor)
		has_new_cast = has_new_cast or actor.id != old_id
	if has_new_cast:
		for part: Part in _body_watchers:
			part.check_bodies()
	for actor: Actor in batch:
		for part: Part in actor.parts:
			if actor.id:
				part.apply()
	for part: Part in touched:
		if part.role == Part.Role.NONE and part.is_inside:
			part.apply()


func _attach(part: Part) -> void:
	var body: Node = part.find_body()
	if not body or (part.actor and part.actor.key != body.get_instance_id()):
		_detach(part)
	if not body:
		return
	var key: int = body.get_instance_id()
	if not _by_body.has(key):
		_by_body[key] = Actor.new(core, body)
	if not part.actor:
		if part.role != Part.Role.SENSOR and not is_body(body):
			_claim_sensors(body)
		_by_body[key].add(part)
	_changed_actors[part.actor] = true


## A node has become a body, so the sensors under it may now be its own.
func _claim_sensors(node: Node) -> void:
	if node is LurkSensor2D or node is LurkSensor3D:
		var part: Part = node.get(&"_part")
		if part.actor:
			part.touch()
	for child: Node in node.get_children():
		_claim_sensors(child)


func _detach(part: Part) -> void:
	if part.actor:
		_changed_actors[part.actor] = true
		part.actor.remove(part)


func _apply_actor(actor: Actor) -> void:
	actor.apply()
	if actor.id:
		actors[actor.id] = actor
		bodies[actor.id] = actor.key
		listeners[actor.id] = actor.list_listeners()
		walls.set_actor(actor.id, actor.get_body(), actor.get_points())


func _release(actor: Actor) -> void:
	_by_body.erase(actor.key)
	if actors.erase(actor.id):
		_departed.append(actor.id)
		listeners.erase(actor.id)
		walls.remove_actor(actor.id)
	actor.release()


func _list_places() -> Array:
	var places: Array = []
	for actor: Actor in actors.values():
		places.append(Places.position_of(actor.get_body()))
		if actor.find(Part.Role.BRAIN):
			for point: Variant in core.get_patrol(actor.id):
				places.append(point)
	return places


## The frame's signal comes before any `_physics_process`. Deferring twice puts the tick after all
## of them, and after whatever they defer, so that it sees this frame's poses and walls.
func _schedule() -> void:
	_tick.call_deferred.call_deferred()


func _tick() -> void:
	if not _is_running():
		return
	var seconds: float = root.get_physics_process_delta_time()
	_check_pauses()
	refresh()
	core.read_poses(seconds)
	for part: Part in _before.keys():
		part.before_step()
	core.step(seconds)
	var keys: PackedInt64Array = core.get_event_keys()
	var step_epoch: int = epoch
	var closed: Array[int] = _departed
	_departed = []
	for part: Part in _after.keys():
		if part.is_inside and part.space == self:
			part.after_step(seconds)
	Herald.tell(self, keys, step_epoch)
	for id: int in closed:
		if not actors.has(id):
			bodies.erase(id)
	stepped.emit()


## Time stands still while every sensor and brain is paused or disabled.
func _is_running() -> bool:
	for part: Part in parts if _observers.is_empty() else _observers:
		if part.node.can_process():
			return true
	return false


func _check_pauses() -> void:
	for part: Part in _pausing:
		if part.is_running != part.node.can_process():
			part.is_running = not part.is_running
			touch(part)
	_pausing.clear()


## A target's body may have changed its shape.
func _check_figure(key: int) -> void:
	var part: Part = instance_from_id(key) as Part
	if part and part.actor and part.actor.figure.measure(part.actor.get_body()):
		_changed_actors[part.actor] = true
