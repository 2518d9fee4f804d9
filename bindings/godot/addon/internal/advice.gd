@tool
extends RefCounted
## What would fail in silence in a scene, put in Godot's words and laid on the node at fault.

const Actor = preload("actor.gd")
const Eye = preload("eye.gd")
const Part = preload("part.gd")
const Space = preload("space.gd")

## The core's warnings that are only true of a scene with a player in it.
const OF_A_LEVEL: Array[int] = [
	LurkCore.WARNING_NOTHING_PERCEIVABLE,
	LurkCore.WARNING_NO_TARGET_MATCHES,
	LurkCore.WARNING_NO_HOSTILE,
	LurkCore.WARNING_NO_NAVMESH,
	LurkCore.WARNING_NO_VIEW,
	LurkCore.WARNING_NO_WAY_ROUND,
]
const ROLE_NAMES: Array[String] = ["LurkBrain", "LurkTarget", "LurkSensor"]


## Sets the configuration warnings of every node of the space. `scene` is the edited scene's root.
static func give(space: Space, scene: Node) -> void:
	space.read_scene(true)
	space.refresh()
	var found: Dictionary[Part, Array] = {}
	for part: Part in space.parts:
		found[part] = _check_part(part, scene)
	var is_level: bool = scene and _has_player(space, scene, scene)
	for warning: Dictionary in check(space):
		var part: Part = _blame(space, warning)
		if part and (is_level or not _needs_level(warning)):
			found[part].append(reword(warning, space.is_3d))
	for part: Part in found:
		var warnings: PackedStringArray = found[part]
		if warnings != part.warnings:
			part.warnings = warnings
			part.node.update_configuration_warnings()


## Takes the warnings away, for when nothing will keep them true.
static func withdraw(space: Space) -> void:
	for part: Part in space.parts:
		part.warnings = []
		part.node.update_configuration_warnings()


## The core's warnings. It cannot tell that a sensor node's range lies within its body, because
## the eye rides on a mount of no size, so that one is added here.
static func check(space: Space) -> Array[Dictionary]:
	var warnings: Array[Dictionary] = []
	warnings.assign(space.core.check())
	for actor: Actor in space.actors.values():
		for eye: Eye in actor.eyes.values():
			var def: Dictionary = space.core.get_sensor(eye.sensor) if eye.mount else {}
			if not def.get("enabled") or def["aggro_radius"] or def["range"] > actor.figure.radius:
				continue
			var slip := {"subject": eye.sensor, "type": LurkCore.WARNING_RANGE_OUT_OF_SCALE}
			warnings = warnings.filter(
				func(old: Dictionary) -> bool: return old.merged(slip, true) != old
			)
			var words: Array = [actor.get_body().name, def["range"]]
			slip["text"] = "%s's range is %s, within its own radius: check its units" % words
			warnings.append(slip)
	return warnings


## One of the core's warnings, with the cure as it is done in Godot.
static func reword(warning: Dictionary, is_3d: bool) -> String:
	var text: String = _name_layers(str(warning["text"]))
	var fault: String = text.substr(0, text.rfind(": "))
	var twin: String = "3D" if is_3d else "2D"
	match warning["type"]:
		LurkCore.WARNING_EYE_IN_SOLID:
			text = fault + ": move it out of the wall, or make it a child of that body"
		LurkCore.WARNING_NOTHING_PERCEIVABLE:
			text = fault + ": add a LurkTarget%s to the player" % twin
		LurkCore.WARNING_NO_HOSTILE:
			text = fault + ": it needs a team other than 0, and the player a LurkTarget%s" % twin
			text += " on another"
		LurkCore.WARNING_RANGE_OUT_OF_SCALE:
			text = fault + ": in %s, lengths are in %s" % [twin, "metres" if is_3d else "pixels"]
		LurkCore.WARNING_NO_NAVMESH:
			text = fault + ": give it a floor with collision, or a NavigationRegion%s" % twin
		LurkCore.WARNING_NO_VIEW:
			text = fault + ": add a LurkView%s to the " % twin + ("camera" if is_3d else "player")
		LurkCore.WARNING_NO_WAY_ROUND:
			text = fault + ": add a NavigationRegion%s to carry sound round corners" % twin
	text = text.replace("that it is perceivable", "that it has a LurkTarget" + twin)
	text = text.replace("blocking_layers", "blocking layers")
	text = text.replace("target_layers", "target layers")
	# Any other first word is a node's name, whose case must stay.
	if not warning["subject"] or text.begins_with("nobody is") or text.begins_with("nothing can"):
		text = text.left(1).to_upper() + text.substr(1)
	return text + "."


## The inspector numbers layers from 1, where the core writes a mask such as 0x6.
static func _name_layers(text: String) -> String:
	var masks: RegEx = RegEx.create_from_string("(?<=are |are on )0x[0-9A-F]{1,8}\\b")
	var found: RegExMatch = masks.search(text)
	while found:
		var layers: PackedStringArray = []
		for bit: int in 32:
			if found.get_string().hex_to_int() >> bit & 1:
				layers.append(str(bit + 1))
		var words: String = "+".join(layers) if layers else "none"
		text = text.left(found.get_start()) + words + text.substr(found.get_end())
		found = masks.search(text)
	return text


static func _needs_level(warning: Dictionary) -> bool:
	if warning["type"] == LurkCore.WARNING_RANGE_OUT_OF_SCALE:
		return "its own radius" not in warning["text"]
	return warning["type"] in OF_A_LEVEL


## Whether there is a body that could be the player: one that moves or is a target, has no senses,
## and is not part of an enemy. An enemy's own scene has none, nor has a level that spawns it.
static func _has_player(space: Space, node: Node, scene: Node) -> bool:
	var actor: Actor = space.find_actor(node)
	if actor and (actor.find(Part.Role.BRAIN) or actor.find(Part.Role.SENSOR)):
		return false
	var is_character: bool = node is CharacterBody3D if space.is_3d else node is CharacterBody2D
	if node != scene and (is_character or space.is_body(node)):
		return true
	for child: Node in node.get_children():
		if _has_player(space, child, scene):
			return true
	return false


static func _blame(space: Space, warning: Dictionary) -> Part:
	for actor: Actor in space.actors.values():
		if actor.id == warning["subject"]:
			return actor.parts[0]
		for key: int in actor.eyes:
			if actor.eyes[key].sensor == warning["subject"]:
				return actor.part_of_eye(key)
	for part: Part in space.parts:
		if part.node == space.world_node:
			return part
	return null


static func _check_part(part: Part, scene: Node) -> Array[String]:
	var node: Node = part.node
	var twin: String = "3D" if part.is_3d else "2D"
	var base: String = _find_bare_base(node)
	if base:
		return ["%s is only a base class. Use %s2D or %s3D." % [base, base, base]]
	if node is LurkWorld and part.space.world_node != node:
		return ["The scene has another LurkWorld%s, and only that one counts." % twin]
	var kind: LurkKind = node.get(&"kind") if part.role == Part.Role.BRAIN else null
	if kind and not kind._get_stock():
		return ["Its kind is only a base class, so it is a guard. Try LurkMelee%s." % twin]
	if part.role == Part.Role.NONE:
		return []
	if not part.actor:
		# A brain says this itself.
		if node == scene or part.role == Part.Role.BRAIN:
			return []
		return ["It has no body. Make it a child of a Node%s, such as the player." % twin]
	var warnings: Array[String] = []
	var first: Part = part.actor.parts[0]
	if part.role != Part.Role.SENSOR and part.actor.find(part.role) != part:
		warnings.append("Its body already has a %s%s. Keep one." % [ROLE_NAMES[part.role], twin])
	elif first.node.get(&"team") != node.get(&"team"):
		var teams: Array = [node.get(&"team"), first.node.name, first.node.get(&"team")]
		warnings.append("Its team, %d, is ignored: %s puts this body on team %d." % teams)
	return warnings


## The name of the node's class, if that is neither the 2D nor the 3D twin but their base.
static func _find_bare_base(node: Node) -> String:
	if node is LurkWorld and not (node is LurkWorld2D or node is LurkWorld3D):
		return "LurkWorld"
	if node is LurkTarget and not (node is LurkTarget2D or node is LurkTarget3D):
		return "LurkTarget"
	if node is LurkBrain and not (node is LurkBrain2D or node is LurkBrain3D):
		return "LurkBrain"
	return ""
