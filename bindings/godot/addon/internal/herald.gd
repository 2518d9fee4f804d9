@tool
extends RefCounted
## Turns one step's events into signals. A handler may free or change anything, so each event finds
## its nodes afresh.

const Actor = preload("actor.gd")
const Part = preload("part.gd")
const Space = preload("space.gd")

const NOBODY: PackedInt64Array = []

## Where each number is among an event's keys.
enum { TYPE, ACTOR, TARGET, SENSE, ATTITUDE, LEVEL }


## `epoch` is the space's as of the step.
static func tell(space: Space, keys: PackedInt64Array, epoch: int) -> void:
	var bodies: Dictionary[int, int] = space.bodies
	var listeners: Dictionary[int, PackedInt64Array] = space.listeners
	for at: int in range(0, keys.size(), LurkCore.EVENT_KEYS):
		var type: int = keys[at + TYPE]
		if type > LurkCore.EVENT_ATTITUDE and type != LurkCore.EVENT_AWARENESS:
			_tell_parts(space, keys, at, epoch)
			continue
		var target_key: int = bodies.get(keys[at + TARGET], 0)
		for key: int in listeners.get(keys[at + ACTOR], NOBODY):
			var node: Node = instance_from_id(key)
			if not node or not node.is_inside_tree() or space.epoch != epoch:
				continue
			var target: Node = instance_from_id(target_key)
			if type == LurkCore.EVENT_NOTICED:
				node.emit_signal(&"noticed", target, keys[at + SENSE])
			elif type == LurkCore.EVENT_LOST:
				node.emit_signal(&"lost", target, keys[at + SENSE])
			elif type == LurkCore.EVENT_FORGOTTEN:
				node.emit_signal(&"forgotten", target)
			elif type == LurkCore.EVENT_ATTITUDE:
				node.emit_signal(&"attitude_changed", target, keys[at + ATTITUDE])
			else:
				node.emit_signal(&"awareness_changed", target, keys[at + LEVEL])


static func _tell_parts(space: Space, keys: PackedInt64Array, at: int, epoch: int) -> void:
	var actor: Actor = space.actors.get(keys[at + ACTOR])
	if not actor or space.epoch != epoch:
		return
	if keys[at + TYPE] == LurkCore.EVENT_OPENED:
		space.walls.take_opening(keys[at + TARGET], actor.get_body())
	for part: Part in actor.parts:
		if part.actor == actor and space.epoch == epoch:
			@warning_ignore("integer_division")
			var event: Dictionary = space.core.get_event(at / LurkCore.EVENT_KEYS)
			part.take(event, space.find_body(keys[at + TARGET]))
