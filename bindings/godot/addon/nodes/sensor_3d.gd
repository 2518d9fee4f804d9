@tool
@icon("../icons/sensor_3d.svg")
class_name LurkSensor3D
extends Node3D
## An enemy's senses, in 3D. It perceives every body that has a [LurkTarget3D] or a brain.
##
## The eye is where this node is. It belongs to the nearest ancestor that is a character, a rigid
## body or an area, or that has a target or a brain. The sensors of one body share its memory, so
## each of them emits all of its signals. A signal's target is null if it is unknown or was freed.

@warning_ignore_start("unused_signal")
## It began to sense [param target].
signal noticed(target: Node3D, sense: Lurk.Sense)
## It stopped sensing [param target], and now only remembers it.
signal lost(target: Node3D, sense: Lurk.Sense)
## It no longer remembers [param target].
signal forgotten(target: Node3D)
## Its awareness of [param target] came to a new level. This needs [member awareness].
signal awareness_changed(target: Node3D, level: Lurk.AwarenessLevel)
## It came to regard a known [param target] in another way.
signal attitude_changed(target: Node3D, attitude: Lurk.Attitude)
@warning_ignore_restore("unused_signal")

const _SensorPart = preload("../internal/sensor_part.gd")

## Off: it senses nothing.
@export var enabled: bool = true:
	set(value):
		enabled = value
		_part.configure(&"enabled", value)
## The same team is friendly, different teams are hostile, and team 0 is neutral. A target or a
## brain on the same body overrides it.
@export_range(0, 16, 1, "or_greater") var team: int = 1:
	set(value):
		team = value
		_part.configure(&"team", value)
## The senses that it gives its body: [enum Lurk.SenseFlags].
@export_flags("Sight", "Hearing", "Touch") var senses: int = 3:
	set(value):
		senses = value
		_part.configure(&"senses", value)
## The one body that it looks for. Empty: it looks for all.
@export var only_target: Node3D:
	get:
		return _part.get_only_target()
	set(value):
		_part.set_only_target(value)
## Which way it looks.
@export var facing_mode: Lurk.FacingMode = Lurk.FacingMode.AUTO:
	set(value):
		facing_mode = value
		_part.configure(&"facing_mode", value)
## The global direction that it looks in, with [constant Lurk.GIVEN]. Zero keeps the last one.
@export var facing: Vector3 = Vector3.FORWARD:
	set(value):
		facing = value
		_part.set_facing(value)

@export_group("Settings")
## Range, cone and memory. Empty: those of its brain's kind, or else the defaults.
@export var sight: LurkSight3D:
	set(value):
		sight = value
		_part.set_settings("sight", value)
## Empty: that of its brain's kind, or else the defaults.
@export var hearing: LurkHearing:
	set(value):
		hearing = value
		_part.set_settings("hearing", value)
## Empty: that of its brain's kind, or else the defaults.
@export var touch: LurkTouch:
	set(value):
		touch = value
		_part.set_settings("touch", value)
## How fast it becomes sure of what it sees. Empty: that of its brain's kind, or else none.
@export var awareness: LurkAwareness3D:
	set(value):
		awareness = value
		_part.set_settings("awareness", value)

## The body that the properties below are about: [member only_target], or else the nearest that it
## knows of, preferring hostile and then seen ones. It is never an ally, and may be null. Read-only.
var target: Node3D:
	get:
		return _part.get_target()
	set(_value):
		_part.refuse("target")
## Whether its latest look saw [member target]. Read-only.
var can_see: bool:
	get:
		return _part.get_report().get("can_see", false)
	set(_value):
		_part.refuse("can_see")
## Whether no wall hides [member target] now, whatever range and cone say. Read-only.
var has_line_of_sight: bool:
	get:
		return _part.get_report().get("has_line_of_sight", false)
	set(_value):
		_part.refuse("has_line_of_sight")
## From the eye to [member target] now, or [constant @GDScript.INF] with none. Read-only.
var distance: float:
	get:
		return _part.get_report().get("distance", INF)
	set(_value):
		_part.refuse("distance")
## Whether it has seen [member target] and still remembers it. Read-only.
var has_last_seen: bool:
	get:
		return _part.get_report().get("has_last_seen", false)
	set(_value):
		_part.refuse("has_last_seen")
## Where it last saw [member target], if [member has_last_seen]. Global, and read-only.
var last_seen_position: Vector3:
	get:
		return _part.get_report().get("last_seen", Vector3.ZERO)
	set(_value):
		_part.refuse("last_seen_position")

var _part: _SensorPart = _SensorPart.new(self, true)


func _notification(what: int) -> void:
	_part.notify(what)


func _get_configuration_warnings() -> PackedStringArray:
	return _part.warnings


## Whether its latest look saw [param body].
func sees(body: Node) -> bool:
	return _part.sees(body)


## Says why it does or does not see [param body] now, as in "Guard does not see Player: blocked by
## Crate at (4, 1, 0.2)".
func why(body: Node) -> String:
	return _part.why(body)


## How sure it is of [param body], from 0 to 1. With null, the highest: the meter over its head.
func get_awareness(body: Node = null) -> float:
	return _part.get_awareness(body)


## Where it believes [param body] to be, by any sense. With null, where the last noise or blow of
## unknown source came from. [constant Vector3.INF] if it knows of none.
func get_last_known_position(body: Node) -> Vector3:
	return _part.get_last_known_position(body)


## How it regards [param body].
func get_attitude(body: Node) -> Lurk.Attitude:
	return _part.get_attitude(body)


## The level slice of its cone, clipped by walls, in global coordinates: the eye, and then the rim.
func get_outline() -> PackedVector3Array:
	return _part.get_outline()
