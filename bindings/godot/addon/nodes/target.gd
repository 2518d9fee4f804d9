@tool
class_name LurkTarget
extends Node
## Lets sensors and brains perceive its parent. Use [LurkTarget2D] or [LurkTarget3D].
##
## The parent can be any node that has a place. Its size is that of its collision shapes.

@warning_ignore_start("unused_signal")
## A blow took [param amount]. [param attacker] may be null.
signal damaged(attacker: Node, amount: float)
## Its [member health] has run out. [param attacker] may be null.
signal died(attacker: Node)
@warning_ignore_restore("unused_signal")

const _TargetPart = preload("../internal/target_part.gd")

## The same team is friendly, different teams are hostile, and team 0 is neutral. A brain on the
## same body overrides it.
@export_range(0, 16, 1, "or_greater") var team: int = 2:
	set(value):
		team = value
		_part.touch()
## Sight and touch can be limited to some layers. These are Lurk's own, and not collision layers.
@export_flags("1", "2", "3", "4", "5", "6", "7", "8") var layers: int = 1:
	set(value):
		layers = value
		_part.touch()
## On: it cannot be seen, as in a locker. It can still be heard and felt.
@export var hidden: bool = false:
	set(value):
		if hidden != value:
			hidden = value
			_part.touch()
## With 0 it feels blows and never dies of them, which leaves health to the game.
@export_range(0, 1000, 1, "or_greater") var full_health: float = 0.0:
	set(value):
		full_health = value
		_part.touch()

## What is left of [member full_health]. Read-only.
var health: float:
	get:
		return _part.get_vitals().get("health", 0.0)
	set(_value):
		_part.refuse("health")
## Whether it has died since it was last reset. Read-only.
var is_dead: bool:
	get:
		return _part.get_vitals().get("dead", false)
	set(_value):
		_part.refuse("is_dead")

var _part: _TargetPart = _TargetPart.new(self, self is LurkTarget3D)


func _notification(what: int) -> void:
	_part.notify(what)


func _get_configuration_warnings() -> PackedStringArray:
	return _part.warnings


## Makes a noise where it stands, which carries for [param radius].
func make_noise(radius: float) -> void:
	_part.make_noise(radius)


## Strikes it in the next step, and tells it where [param attacker] is.
func take_damage(amount: float, attacker: Node = null) -> void:
	_part.take_damage(amount, attacker)


## Adds health, up to [member full_health]. The dead stay dead.
func heal(amount: float) -> void:
	var core: LurkCore = _part.get_core()
	if core:
		core.heal(_part.actor.id, amount)


## Brings it back to life with full health, to respawn.
func reset() -> void:
	var core: LurkCore = _part.get_core()
	if core:
		core.reset_actor(_part.actor.id)


## The light on it, from 0 to 1.
func get_light() -> float:
	return _part.get_light()


## Whether any view shows some part of it.
func is_watched() -> bool:
	return _part.is_watched()
