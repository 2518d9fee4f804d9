@tool
extends RefCounted
## Turns one step's events into signals. A handler may free or change anything, so each event finds
## its nodes afresh.

const Actor = preload("actor.gd")
const Part = preload("part.gd")
const Space = preload("space.gd")

## Where each number is among an event's keys.
enum { TYPE, ACTOR, TARGET, SENSE, ATTITUDE, LEVEL }


## `epoch` is the space's as of the step.
static func tell(space: Space, keys: PackedInt64Array, epoch: int) -> void:
	var actors: Dictionary[int, Actor] = space.actors
	for at: int in range(0, keys.size(), LurkCore.EVENT_KEYS):
		var actor: Actor = actors.get(keys[at + ACTOR])
		if not actor:
			continue
		var type: int = keys[at + TYPE]
		if type == LurkCore.EVENT_OPENED and space.epoch == epoch:
			space.walls.take_opening(keys[at + TARGET], actor.get_body())
		for part: Part in actor.parts:
			if part.actor != actor or space.epoch != epoch:
				continue
			var target: Node = space.find_body(keys[at + TARGET])
			if type > LurkCore.EVENT_ATTITUDE and type != LurkCore.EVENT_AWARENESS:
				@warning_ignore("integer_division")
				part.take(space.core.get_event(at / LurkCore.EVENT_KEYS), target)
			elif part.role == Part.Role.TARGET:
				continue
			elif type == LurkCore.EVENT_NOTICED:
				part.node.emit_signal(&"noticed", target, keys[at + SENSE])
			elif type == LurkCore.EVENT_LOST:
				part.node.emit_signal(&"lost", target, keys[at + SENSE])
			elif type == LurkCore.EVENT_FORGOTTEN:
				part.node.emit_signal(&"forgotten", target)
			elif type == LurkCore.EVENT_ATTITUDE:
				part.node.emit_signal(&"attitude_changed", target, keys[at + ATTITUDE])
			else:
				part.node.emit_signal(&"awareness_changed", target, keys[at + LEVEL])
