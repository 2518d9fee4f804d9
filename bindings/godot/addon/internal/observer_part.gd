@tool
extends "body_part.gd"
## The questions that sensors and brains both answer.

const Eye = preload("eye.gd")


## The eye that this part asks through, or null. A brain's is its body's first.
func get_eye() -> Eye:
	if not get_core() or actor.eyes.is_empty():
		return null
	return actor.eyes.get(get_instance_id(), actor.eyes.values()[0])


func why(body: Node) -> String:
	var core: LurkCore = get_core()
	if not core:
		return "%s sees nothing: it is not on a body in the scene tree" % node.name
	var own_name: String = core.get_actor(actor.id)["name"]
	if not body:
		return "%s does not see it: the target is null or has been freed" % own_name
	var target: Actor = space.find_actor(body)
	if not target or not target.is_perceivable():
		var wanted: String = "LurkTarget3D" if is_3d else "LurkTarget2D"
		return "%s does not see %s: it has no %s in this world" % [own_name, body.name, wanted]
	space.refresh()
	var excuse: String = _find_excuse() if target.id else "that body's settings were refused"
	if excuse:
		return "%s does not see %s: %s" % [own_name, body.name, excuse]
	actor.refresh()
	target.refresh()
	var observer: int = get_eye().sensor if role == Role.SENSOR else actor.id
	var text: String = core.why(observer, target.id).get("text", core.get_error())
	if not space.rays:
		return text
	var blocker: Node = instance_from_id(space.rays.blocker) as Node
	return text.replace("an occluder hook", String(blocker.name) if blocker else "a physics body")


## Of `body`, or with null, the highest.
func get_awareness(body: Node) -> float:
	var core: LurkCore = get_core()
	if not core or (body and not space.find_id(body)):
		return 0.0
	return core.get_awareness(actor.id, space.find_id(body))["value"]


func get_last_known_position(body: Node) -> Variant:
	var core: LurkCore = get_core()
	if core and (not body or space.find_id(body)):
		var percept: Variant = core.find_percept(actor.id, space.find_id(body))
		if percept != null:
			return percept["position"]
	if is_3d:
		return Vector3.INF
	return Vector2.INF


func get_attitude(body: Node) -> Lurk.Attitude:
	var core: LurkCore = get_core()
	var target: int = space.find_id(body) if core else 0
	if not target:
		return Lurk.Attitude.NEUTRAL
	var percept: Variant = core.find_percept(actor.id, target)
	if percept != null:
		return percept["attitude"]
	var own_team: int = core.get_actor(actor.id)["team"]
	var other_team: int = core.get_actor(target)["team"]
	return core.get_attitude(own_team, other_team) as Lurk.Attitude


## A packed array of the world's own vectors, or an empty Array.
func get_outline() -> Variant:
	var eye: Eye = get_eye()
	if not eye or not eye.sensor:
		return []
	actor.refresh()
	return space.core.get_outline(eye.sensor)


## Why it is blind, where the core could not say. Otherwise empty.
func _find_excuse() -> String:
	return ""
