@tool
extends RefCounted
## The one Lurk actor of a body, put together from the body's brain, target and sensors.

const Eye = preload("eye.gd")
const Figure = preload("figure.gd")
const Part = preload("part.gd")
const Places = preload("places.gd")
const SensorPart = preload("sensor_part.gd")

## 0 until it is first applied.
var id: int
## The body's instance id, which outlives it.
var key: int
var figure: Figure = Figure.new()
## In the order of their roles. The array is replaced and never edited, so a loop over it is safe.
var parts: Array[Part] = []
## By the instance id of the sensor's part. That of a brain with no sensor nodes is under 0.
var eyes: Dictionary[int, Eye] = {}

var _core: LurkCore


func _init(core: LurkCore, body: Node) -> void:
	_core = core
	key = body.get_instance_id()


func get_body() -> Node:
	return instance_from_id(key)


func add(part: Part) -> void:
	var at: int = 0
	while at < parts.size() and parts[at].role <= part.role:
		at += 1
	parts = parts.duplicate()
	if parts.insert(at, part) == OK:
		part.actor = self


func remove(part: Part) -> void:
	parts = parts.duplicate()
	parts.erase(part)
	part.actor = null


func find(role: Part.Role) -> Part:
	for part: Part in parts:
		if part.role == role:
			return part
	return null


## The part behind one of the keys of `eyes`.
func part_of_eye(eye_key: int) -> Part:
	return instance_from_id(eye_key) if eye_key else parts[0]


## The instance ids of the nodes that have the signals about perception.
func list_listeners() -> PackedInt64Array:
	var keys: PackedInt64Array = []
	for part: Part in parts:
		if part.role != Part.Role.TARGET:
			keys.append(part.node.get_instance_id())
	return keys


## Whether the body has a brain or a target, and not only sensors.
func is_perceivable() -> bool:
	return not parts.is_empty() and parts[0].role != Part.Role.SENSOR


## Turns the actor, and the eyes that look where its brain does.
func face(facing: Variant) -> void:
	_core.set_facing(id, facing)
	for eye: Eye in eyes.values():
		if eye.follows_brain:
			_core.set_facing(eye.mount, facing)


## Reads its pose afresh, for a query between steps.
func refresh() -> void:
	_core.read_pose(id)
	for eye: Eye in eyes.values():
		if eye.mount:
			_core.read_pose(eye.mount)


## Moves the body so that the actor is at `position`.
func place(position: Variant) -> void:
	var body: Node = get_body()
	var frame: Transform3D = Places.transform_of(body)
	Places.set_position(body, Places.widen(position) - frame.basis * figure.offset)


## Its middle and its eyes, in the world.
func get_points() -> Array:
	var body: Node = get_body()
	var points: Array = []
	if is_perceivable():
		var place_now: Vector3 = Places.transform_of(body) * figure.offset
		if body is Node3D:
			points.append(place_now + Vector3.UP * figure.height / 2)
		else:
			points.append(Vector2(place_now.x, place_now.y))
	for part: Part in parts:
		if part.role == Part.Role.SENSOR:
			points.append(part.node.get(&"global_position"))
	return points


func apply() -> void:
	var body: Node = get_body()
	figure.measure(body)
	var defs: Dictionary = _describe(body)
	var def: Dictionary = defs["actor"]
	if id:
		_core.set_actor(id, def)
	else:
		def["position"] = Places.transform_of(body) * figure.offset
		def["facing"] = Places.forward_of(body)
		id = _core.add_actor(def)
	if not id:
		return
	_equip(defs)
	if not find(Part.Role.BRAIN) and _core.get_kind(id):
		_core.set_brain(id, 0)
	# With nothing else to place, the actor can be its first eye, which halves the poses to read.
	var is_an_eye: bool = not is_perceivable() and defs["touch"] == null
	if not is_an_eye:
		var facing: int = LurkCore.FACE_GIVEN if find(Part.Role.BRAIN) else LurkCore.FACE_NODE
		_core.track(id, body, facing, figure.offset, Places.ahead_of(body))
	_open_eyes(defs["sight"], is_an_eye)


## Takes it out of the core.
func release() -> void:
	for eye: Eye in eyes.values():
		eye.close()
	eyes.clear()
	if _core.exists(id):
		_core.remove_actor(id)
	id = 0


func _describe(body: Node) -> Dictionary:
	# A sensor with no body is known by the node that carries it.
	var is_bare: bool = parts[0].node == body and body.get_parent() is not Viewport
	var def: Dictionary = {
		"name": String((body.get_parent() if is_bare else body).name).left(63),
		"perceivable": is_perceivable(),
		"hidden": false,
		"sight_points": PackedVector3Array(),
		"radius": figure.radius,
		"height": figure.height,
	}
	var defs: Dictionary = {"actor": def}
	for sense: String in ["sight", "hearing", "touch", "awareness", "vigilance", "health"]:
		defs[sense] = null
	for part: Part in parts:
		part.describe(defs)
	return defs


func _equip(defs: Dictionary) -> void:
	_core.set_hearing(id, defs["hearing"])
	_core.set_touch(id, defs["touch"])
	_core.set_awareness(id, defs["awareness"])
	_core.set_vigilance(id, defs["vigilance"])
	var health: Variant = defs["health"]
	var full: float = 0.0 if health == null else health["health"]
	var vitals: Dictionary = _core.get_vitals(id)
	var old_full: float = vitals["full_health"]
	# Giving health heals, so an unchanged amount is left alone.
	if not is_equal_approx(full, old_full):
		_core.set_health(id, health)


func _open_eyes(sight: Variant, is_an_eye: bool) -> void:
	var closing: Dictionary[int, Eye] = eyes
	eyes = {}
	var brain: Part = find(Part.Role.BRAIN)
	var sensors: Array[Part] = parts.filter(func(part: Part) -> bool: return part is SensorPart)
	for part: SensorPart in sensors:
		var eye: Eye = _reopen(closing, part.get_instance_id())
		var is_auto: bool = part.facing_mode == Lurk.FacingMode.AUTO
		eye.follows_brain = is_auto and brain and not brain.turns_body()
		eye.is_fixed = part.is_fixed
		eye.ride(id, part.node, is_an_eye and part == sensors[0], part.facing_mode, part.facing)
		eye.look(id, part.get_sight_def(sight))
	if sensors.is_empty() and sight != null:
		var eye: Eye = _reopen(closing, 0)
		var def: Dictionary = sight
		eye.look(id, def.merged({"enabled": brain.is_running}, true))
	for eye: Eye in closing.values():
		eye.close()


func _reopen(closing: Dictionary[int, Eye], eye_key: int) -> Eye:
	eyes[eye_key] = closing[eye_key] if closing.has(eye_key) else Eye.new(_core)
	closing.erase(eye_key)
	return eyes[eye_key]
