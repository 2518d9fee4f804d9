@tool
@icon("../icons/brain_3d.svg")
class_name LurkBrain3D
extends LurkBrain
## Makes an enemy of the [CharacterBody3D] that is its parent.
##
## It walks under gravity, on floors, slopes and steps.
## See [LurkBrain] for the rest of its signals and calls.

@warning_ignore_start("unused_signal")

## An attack landed. [param aim] is the global point to send a projectile at.
signal hit(target: Node, damage: float, aim: Vector3)
## It has come to a navigation link, whose far end is [param to].
signal link_reached(to: Vector3)

## What sort of enemy it is. Empty: a guard. Brains can share one, and edits take effect at once.
@export var kind: LurkKind3D:
	set(value):
		kind = value
		_part.set_kind(value)
		update_configuration_warnings()

## The route that it walks while calm: a loop if it is closed, and otherwise there and back.
@export var patrol: Path3D:
	get:
		return _part.patrol.get_path()
	set(value):
		_part.set_patrol(value)
		update_configuration_warnings()

## On: it rotates its parent, whose -z is ahead. Off: it only gives a [member facing].
@export var turns_body := true:
	set(value):
		turns_body = value
		_part.configure(&"is_turning", value)

## The global direction that it faces at first. Zero: as its parent does.
@export var start_facing := Vector3.ZERO:
	set(value):
		start_facing = value
		_part.configure(&"start_facing", value)

## The global direction that it faces. Setting it turns it at once.
var facing: Vector3:
	get:
		return _part.get_facing()
	set(value):
		_part.set_facing(value)

## How it wanted to move in the latest step. Read-only.
var velocity: Vector3:
	get:
		return _part.velocity
	set(_value):
		_part.refuse("velocity")

## The hostile that it is after, or null. Read-only.
var target: Node3D:
	get:
		return _part.get_target()
	set(_value):
		_part.refuse("target")

## Where it last knew [member target] to be, or last noticed something amiss. Global, and read-only.
var target_position: Vector3:
	get:
		return _part.get_focus().get("position", Vector3.ZERO)
	set(_value):
		_part.refuse("target_position")


## Sends it to a global [param goal], until the walk that is left is [param distance] or less, at
## [param pace] times its speed. Stock states other than idle and patrol override this, unless it is
## [member LurkStateMachine.suspended].
func go_to(goal: Vector3, distance := 0.0, pace := 1.0) -> void:
	_part.go_to(goal, distance, pace)


## Turns it to a global [param place]. It keeps facing there until its next order.
func look_at(place: Vector3) -> void:
	_part.look_at(place)


## Carries it by [param offset] over [param seconds], without turning it. It stops at walls.
func shove(offset: Vector3, seconds := 0.2) -> void:
	_part.shove(offset, seconds)


## Where it believes [param body] to be, by any sense. With null, where the last noise or blow of
## unknown source came from. [constant Vector3.INF] if it knows of none.
func get_last_known_position(body: Node) -> Vector3:
	return _part.get_last_known_position(body)


## The level slice of its cone, clipped by walls, in global coordinates: the eye, and then the rim.
func get_outline() -> PackedVector3Array:
	return _part.get_outline()
