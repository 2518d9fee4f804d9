@tool
extends RefCounted
## A save is the core's snapshot, with a note that says which node each of its ids belongs to.
##
## The note is a Dictionary, as var_to_bytes writes it:
## [codeblock]
## "godot": the format, 1
## "actors": {body's path: {"id": actor, "eyes": {sensor's path or "": [sensor, mount]}}}
## "parts": {node's path: what its part saved}
## "attitudes": {[team, other]: what the world's set_attitude was given}
## [/codeblock]

const Actor = preload("actor.gd")
const Eye = preload("eye.gd")
const Part = preload("part.gd")
const Space = preload("space.gd")

const FORMAT: int = 1


static func save(space: Space) -> PackedByteArray:
	var actors: Dictionary = {}
	for actor: Actor in space.actors.values():
		actor.refresh()
		var eyes: Dictionary = {}
		for key: int in actor.eyes:
			eyes[_path_of_eye(key)] = [actor.eyes[key].sensor, actor.eyes[key].mount]
		actors[String(actor.get_body().get_path())] = {"id": actor.id, "eyes": eyes}
	var parts: Dictionary = {}
	for part: Part in space.parts:
		var saved: Variant = part.save()
		if saved != null:
			parts[String(part.node.get_path())] = saved
	space.walls.before_save()
	var note: Dictionary = {"godot": FORMAT, "actors": actors, "parts": parts}
	note["attitudes"] = space.attitudes
	return space.core.save_snapshot(var_to_bytes(note))


static func restore(space: Space, bytes: PackedByteArray) -> Error:
	var note: Dictionary = _read_note(space.core, bytes)
	if note.is_empty():
		return ERR_FILE_CORRUPT
	var parts: Dictionary = note["parts"]
	for part: Part in space.parts:
		part.before_restore(parts.get(String(part.node.get_path())))
	space.walls.before_restore()
	if not space.core.restore_snapshot(bytes, false):
		return ERR_INVALID_DATA
	space.walls.after_restore()
	space.navigation.after_restore()
	_remove_props(space.core)
	space.attitudes = note["attitudes"]
	if space.world_node:
		(space.world_node as LurkWorld)._part.attitudes = space.attitudes.duplicate()
	var actors: Dictionary = note["actors"]
	_match_actors(space, actors)
	for part: Part in space.parts.keys():
		part.restore(parts.get(String(part.node.get_path())))
		part.touch()
	space.flush()
	return OK


## Empty, after an error, unless the bytes are a save that this add-on can read.
static func _read_note(core: LurkCore, bytes: PackedByteArray) -> Dictionary:
	if bytes.is_empty():
		push_error("Lurk: this save is empty, so it holds no snapshot")
		return {}
	var found: Variant = core.find_snapshot_note(bytes)
	if found == null:
		return {}
	var text: PackedByteArray = found
	var is_ours: bool = text.size() >= 8 and text.decode_u32(0) == TYPE_DICTIONARY
	var note: Variant = bytes_to_var(text) if is_ours else null
	if note is not Dictionary or "godot" not in note:
		push_error("Lurk: this snapshot was not saved by the Godot add-on")
		return {}
	if note["godot"] != FORMAT:
		push_error("Lurk: this save has format %s, from a later add-on" % [note["godot"]])
		return {}
	return note


static func _path_of_eye(key: int) -> String:
	var part: Part = instance_from_id(key)
	return String(part.node.get_path()) if part else ""


## The scene's own nodes put these back.
static func _remove_props(core: LurkCore) -> void:
	for lamp: int in core.get_lamps():
		core.remove_lamp(lamp)
	for smoke: int in core.get_smokes():
		core.remove_smoke(smoke)
	for view: int in core.get_views(0):
		core.remove_view(view)


## Gives each body the actor that was saved under its path, and removes the rest.
static func _match_actors(space: Space, saved: Dictionary) -> void:
	var actors: Array[Actor] = space.actors.values()
	space.forget_actors()
	for actor: Actor in actors:
		var path: String = actor.get_body().get_path()
		var record: Dictionary = saved.get(path, {"id": 0, "eyes": {}})
		saved.erase(path)
		_adopt(space.core, actor, record)
		if actor.id:
			space.actors[actor.id] = actor
	for record: Dictionary in saved.values():
		var orphan: Actor = Actor.new(space.core, space.root)
		_adopt(space.core, orphan, record)
		orphan.release()


static func _adopt(core: LurkCore, actor: Actor, record: Dictionary) -> void:
	var keys: Dictionary[String, int] = {}
	for key: int in actor.eyes:
		keys[_path_of_eye(key)] = key
	actor.id = record["id"]
	actor.eyes.clear()
	var eyes: Dictionary = record["eyes"]
	for path: String in eyes:
		var eye: Eye = Eye.new(core)
		eye.sensor = eyes[path][0]
		eye.mount = eyes[path][1]
		if keys.has(path):
			actor.eyes[keys[path]] = eye
		else:
			eye.close()
	if actor.id and actor.find(Part.Role.BRAIN):
		actor.place(core.get_actor(actor.id)["position"])
