@tool
class_name LurkBrain
extends LurkStateMachine
## Makes an enemy of its parent. Use [LurkBrain2D] or [LurkBrain3D].
##
## Its kind gives it senses, health and stock states. A [LurkState] child with the name of a stock
## state replaces that, and any other is added. Its [member LurkStateMachine.rules] join the stock
## ones, and can use the stock facts, such as [code]sees_hostile[/code] and [code]health[/code].
## A signal's target or attacker is null if it is unknown or was freed.

@warning_ignore_start("unused_signal")

## It began to sense [param target].
signal noticed(target: Node, sense: Lurk.Sense)
## It stopped sensing [param target], and now only remembers it.
signal lost(target: Node, sense: Lurk.Sense)
## It no longer remembers [param target].
signal forgotten(target: Node)
## Its awareness of [param target] came to a new level.
signal awareness_changed(target: Node, level: Lurk.AwarenessLevel)
## It came to regard a known [param target] in another way.
signal attitude_changed(target: Node, attitude: Lurk.Attitude)
## It began an attack, which ends in one [code]hit[/code] or one [signal missed].
signal windup(target: Node, seconds: float)
## The attack was cancelled, or found nobody.
signal missed(target: Node)
## A blow took [param amount].
signal damaged(attacker: Node, amount: float)
## Its health ran out, or it entered the state [code]dead[/code].
signal died(attacker: Node)
## It reached the place that it was going to.
signal arrived
## It can get no nearer to that place. It goes on if a way opens.
signal blocked

const _BrainPart = preload("../internal/brain_part.gd")
const _BrainRunner = preload("../internal/brain_runner.gd")

## The same team is friendly, different teams are hostile, and team 0 is neutral.
@export_range(0, 16, 1, "or_greater") var team := 1:
	set(value):
		team = value
		_part.configure(&"team", value)

## On: it moves its parent, which must be a character body. Off: it only gives a
## [code]velocity[/code], for the game to move by.
@export var moves_body := true:
	set(value):
		moves_body = value
		_part.configure(&"moves_body", value)
		update_configuration_warnings()

## On: the body glides straight along a navigation link. Off: at [code]link_reached[/code] the game
## moves it, say in a jump, and the brain takes over again at the far end.
@export var crosses_links := true:
	set(value):
		crosses_links = value
		_part.crosses_links = value

## What is left of its kind's health. Read-only.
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

var _part: _BrainPart = (_runner as _BrainRunner).part


## Cancels its order.
func stop() -> void:
	if _part.get_core():
		_part.space.core.stop(_part.actor.id)


## Whether it has an order that it has not yet finished, blocked or not.
func is_going() -> bool:
	return _part.get_core() and _part.space.core.is_going(_part.actor.id)


## Strikes it in the next step, and tells it where [param attacker] is.
func take_damage(amount: float, attacker: Node = null) -> void:
	_part.take_damage(amount, attacker)


## Adds health, up to its kind's. The dead stay dead.
func heal(amount: float) -> void:
	if _part.get_core():
		_part.space.core.heal(_part.actor.id, amount)


## Makes a noise where it stands, which carries for [param radius].
func make_noise(radius: float) -> void:
	_part.make_noise(radius)


## The light on it, from 0 to 1.
func get_light() -> float:
	return _part.get_light()


## Whether any view shows some part of it.
func is_watched() -> bool:
	return _part.is_watched()


## Whether its latest look saw [param body].
func sees(body: Node) -> bool:
	return _part.sees(body)


## Says why it does or does not see [param body] now.
func why(body: Node) -> String:
	return _part.why(body)


## How sure it is of [param body], from 0 to 1. With null, the highest: the meter over its head.
func get_awareness(body: Node = null) -> float:
	return _part.get_awareness(body)


## How it regards [param body].
func get_attitude(body: Node) -> Lurk.Attitude:
	return _part.get_attitude(body)


func _make_runner() -> _Runner:
	return _BrainRunner.new(self)
