@tool
extends RefCounted
## Turns one step's events into signals. A handler may free or change anything, so each event finds
## its nodes afresh.

const Actor = preload("actor.gd")
const Part = preload("part.gd")
const Space = preload("space.gd")

## Where each number is among an event's keys.
enum { TYPE, ACTOR, TARGET, SENSE, ATTITUDE, LEVEL }

var _space: Space
var _epoch: int
var _keys: PackedInt64Array
var _departed: Array[int]


func _init(space: Space) -> void:
	_space = space
	_epoch = space.epoch
	_keys = space.core.get_event_keys()
	_departed = space.departed.keys()


func tell() -> void:
	for at: int in range(0, _keys.size(), LurkCore.EVENT_KEYS):
		var actor: Actor = _space.actors.get(_keys[at + ACTOR])
		if not actor or _space.epoch != _epoch:
			continue
		if _keys[at + TYPE] == LurkCore.EVENT_OPENED:
			_space.walls.take_opening(_keys[at + TARGET], actor.get_body())
		for part: Part in actor.parts:
			if part.actor == actor and _space.epoch == _epoch:
				_tell_part(part, at)
	for id: int in _departed:
		_space.departed.erase(id)


func _tell_part(part: Part, at: int) -> void:
	var target: Node = _space.find_body(_keys[at + TARGET])
	var type: int = _keys[at + TYPE]
	if type > LurkCore.EVENT_ATTITUDE and type != LurkCore.EVENT_AWARENESS:
		@warning_ignore("integer_division")
		part.take(_space.core.get_event(at / LurkCore.EVENT_KEYS), target)
	elif part.role == Part.Role.TARGET:
		return
	elif type == LurkCore.EVENT_NOTICED:
		part.node.emit_signal(&"noticed", target, _keys[at + SENSE])
	elif type == LurkCore.EVENT_LOST:
		part.node.emit_signal(&"lost", target, _keys[at + SENSE])
	elif type == LurkCore.EVENT_FORGOTTEN:
		part.node.emit_signal(&"forgotten", target)
	elif type == LurkCore.EVENT_ATTITUDE:
		part.node.emit_signal(&"attitude_changed", target, _keys[at + ATTITUDE])
	else:
		part.node.emit_signal(&"awareness_changed", target, _keys[at + LEVEL])
