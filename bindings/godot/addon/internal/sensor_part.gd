@tool
extends "observer_part.gd"
## What LurkSensor2D and LurkSensor3D share.

const SIGHT: int = Lurk.SenseFlags.SIGHT
const HEARING: int = Lurk.SenseFlags.HEARING
const TOUCH: int = Lurk.SenseFlags.TOUCH

var enabled: bool = true
var team: int = 1
var senses: int = SIGHT | HEARING
var facing_mode: Lurk.FacingMode = Lurk.FacingMode.AUTO
var facing: Vector3
## Whether the node has kept still in its parent's frame since it joined its body.
var is_fixed: bool
## Settings resources, or null, by def name.
var settings: Dictionary[String, Resource] = {}

## An instance id, so that the node may be freed.
var _only_target: int
var _only_actor: int


func _init(own_node: Node, in_3d: bool) -> void:
	super(own_node, in_3d)
	role = Role.SENSOR
	facing = Vector3.FORWARD if in_3d else Vector3.RIGHT


func notify(what: int) -> void:
	super(what)
	var moved: int = CanvasItem.NOTIFICATION_LOCAL_TRANSFORM_CHANGED
	if is_3d:
		moved = Node3D.NOTIFICATION_LOCAL_TRANSFORM_CHANGED
	if what == Node.NOTIFICATION_ENTER_TREE and not Engine.is_editor_hint():
		is_fixed = true
		node.call(&"set_notify_local_transform", true)
	elif what == moved and is_fixed and actor:
		is_fixed = false
		node.call(&"set_notify_local_transform", false)
		touch()


func set_settings(def_name: String, resource: Resource) -> void:
	var last: Resource = settings.get(def_name)
	settings[def_name] = follow(last, resource)


func set_only_target(body: Node) -> void:
	_only_target = body.get_instance_id() if body else 0
	touch()


func get_only_target() -> Node:
	return instance_from_id(_only_target)


## Cheap enough for every frame.
func set_facing(direction: Vector3) -> void:
	facing = direction
	var eye: Eye = actor.eyes.get(get_instance_id()) if actor else null
	if eye and facing_mode == Lurk.FacingMode.GIVEN:
		space.core.set_facing(eye.mount if eye.mount else actor.id, direction)


func find_body() -> Node:
	var ancestor: Node = Places.holder_of(node, is_3d)
	while ancestor and not (Places.is_mobile(ancestor) or space.is_body(ancestor)):
		ancestor = Places.holder_of(ancestor, is_3d)
	return ancestor if ancestor else node


func describe(defs: Dictionary) -> void:
	var def: Dictionary = defs["actor"]
	def.get_or_add("team", team)
	_describe_sense(defs, "hearing", _is_on(HEARING))
	_describe_sense(defs, "touch", _is_on(TOUCH))
	if settings.get("awareness"):
		_describe_sense(defs, "awareness", true)


## `inherited` is the sight of the body's kind, or null.
func get_sight_def(inherited: Variant) -> Dictionary:
	var def: Dictionary
	if settings.get("sight"):
		def = settings["sight"].call(&"_to_def")
	elif inherited != null:
		def = inherited
	else:
		def = LurkSight3D.new()._to_def() if is_3d else LurkSight2D.new()._to_def()
	_only_actor = space.find_id(get_only_target())
	space.watch_bodies(self, _only_target != 0)
	var own: Dictionary = {"eye_height": 0.0, "target": _only_actor}
	own["enabled"] = _is_on(SIGHT) and (_only_actor != 0 or _only_target == 0)
	return def.merged(own, true)


func check_bodies() -> void:
	if space.find_id(get_only_target()) != _only_actor:
		touch()


## The core's report on the sensor's target, or an empty one.
func get_report() -> Dictionary:
	if not get_core():
		return {}
	return report_on(space.find_id(get_only_target()) if _only_target else _choose_target())


func report_on(target: int) -> Dictionary:
	var eye: Eye = get_eye()
	if not eye or not eye.sensor or not space.actors.has(target):
		return {}
	actor.refresh()
	space.actors[target].refresh()
	return space.core.get_report(eye.sensor, target)


func get_target() -> Node:
	if _only_target:
		return get_only_target()
	return space.find_body(_choose_target()) if get_core() else null


func sees(body: Node) -> bool:
	return get_core() and report_on(space.find_id(body)).get("can_see", false)


func _find_excuse() -> String:
	if not get_eye().sensor:
		return "its sight's settings were refused with an error"
	if _only_target and not _only_actor:
		return "it looks for its only_target, which has been freed or has no target"
	return ""


func _is_on(sense: int) -> bool:
	return enabled and is_running and senses & sense != 0


func _describe_sense(defs: Dictionary, def_name: String, is_on: bool) -> void:
	if not is_on:
		return
	if settings.get(def_name):
		defs[def_name] = settings[def_name].call(&"_to_def")
	elif defs[def_name] == null:
		defs[def_name] = {}


## Never an ally or the dead. Hostile comes before neutral, seen before otherwise sensed, that
## before remembered, and then near before far.
func _choose_target() -> int:
	var here: Vector3 = Places.position_of(node)
	var best: int = 0
	var best_rank: Vector3 = Vector3.INF
	for percept: Dictionary in space.core.get_percepts(actor.id):
		var attitude: int = percept["attitude"]
		if not percept["target"] or percept["dead"] or attitude == Lurk.Attitude.FRIENDLY:
			continue
		var doubt: int = 2
		if percept["current"]:
			doubt = 0 if percept["sense"] == Lurk.Sense.SIGHT else 1
		var place: Vector3 = Places.widen(percept["position"])
		var rank: Vector3 = Vector3(attitude, doubt, here.distance_to(place))
		if rank < best_rank:
			best = percept["target"]
			best_rank = rank
	return best
