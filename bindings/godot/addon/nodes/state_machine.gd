@tool
@icon("../icons/state_machine.svg")
class_name LurkStateMachine
extends Node
## A state machine whose states are its [LurkState] children.
##
## It enters its first state in its first physics frame, and steps in each one while the node can
## process. Every transition runs the old state's [method LurkState._exit], is recorded, and runs
## the new state's [method LurkState._enter]. It needs no world.

@warning_ignore_start("unused_signal")

## Emitted for each transition, in order, once the step or request that made it is over.
signal state_changed(from: String, to: String, reason: String)

const _Runner := preload("../internal/runner.gd")
const _LoneRunner := preload("../internal/lone_runner.gd")

## The state to start in. Empty: the first that is not terminal.
@export var start_state := "":
	set(value):
		start_state = value
		_runner.touch()

## The names of the facts that the game sets with [method set_fact]. Each is 0 at first. Rules can
## also use [code]time[/code], the seconds in the state, and [code]done[/code].
@export var facts := PackedStringArray():
	set(value):
		facts = value
		_runner.touch()

## The transitions that happen by themselves.
@export var rules: Array[LurkRule] = []:
	set(value):
		rules = value
		_runner.touch()

## On: its time stands still, and it enters no state but a terminal one. Other requests wait. A
## suspended brain still senses, follows the game's orders and can die.
@export var suspended := false:
	set(value):
		suspended = value
		_runner.suspend(value)

## The name of the current state. Read-only: see [method request].
var state: String:
	get:
		return _runner.get_state()
	set(_value):
		push_error("state is read-only: call request().")

var _runner: _Runner = _make_runner()


func _notification(what: int) -> void:
	_runner.notify(what)


func _get_configuration_warnings() -> PackedStringArray:
	return _runner.find_problems()


## Asks for a transition. It happens at once, or from inside a state's hook when that returns, or
## for a brain in its next step. A request for the current state does nothing, nor does any in a
## terminal state.
func request(to: String, reason := "") -> void:
	_runner.request(to.to_snake_case(), reason if reason else "requested")


## Makes the fact [code]done[/code] true until the state is left, say when an animation ends.
func finish(reason := "") -> void:
	_runner.finish(reason)


## Sets one of [member facts] to a number or a bool. Rules take any value but 0 as true.
func set_fact(fact: String, value: float) -> void:
	_runner.set_fact(fact, value)


## The value of any fact, [code]time[/code] and a brain's stock facts included.
func get_fact(fact: String) -> float:
	return _runner.get_fact(fact)


## The last 16 transitions, newest first. Each has [code]from[/code], [code]to[/code],
## [code]reason[/code] and [code]time[/code].
func get_history() -> Array[Dictionary]:
	return _runner.get_history()


## Exits the state, and starts again as new in the next step. It is the only way out of a terminal
## state. A brain also comes back to life with full health and no memories, for reuse from a pool.
func reset() -> void:
	_runner.reset()


func _make_runner() -> _Runner:
	return _LoneRunner.new(self)
