# No @tool, or Godot would ask for it in each script that extends this one.
@icon("../icons/state.svg")
class_name LurkState
extends Node
## One state of the [LurkStateMachine] or [LurkBrain] that is its parent.
##
## Extend it, and override [method _enter], [method _update] and [method _exit]. The state's name is
## the node's in snake case, so a node called RunAway is the state [code]run_away[/code].

## On: nothing leaves this state, and a request or rule for it beats all others.
@export var terminal := false:
	set(value):
		terminal = value
		if machine:
			machine._runner.touch()

## The parent, or null if that is no state machine.
var machine: LurkStateMachine:
	get:
		return get_parent() as LurkStateMachine


func _notification(what: int) -> void:
	if what == NOTIFICATION_READY and not machine:
		push_warning("%s does nothing: its parent is no state machine or brain." % get_path())


## Whether the machine is in this state.
func is_current() -> bool:
	return machine != null and machine._runner.entered == self


## Asks for another state. Like the calls below, it does nothing unless this state is the current
## one, so code that wakes from an [code]await[/code] cannot upset a state that has taken over.
func request(state: String, reason := "") -> void:
	if is_current():
		machine.request(state, reason)


## Makes the fact [code]done[/code] true until the state is left.
func finish(reason := "") -> void:
	if is_current():
		machine.finish(reason)


## Starts one of the state's four timers, 0 to 3. Leaving the state clears them.
func start_timer(seconds: float, timer := 0) -> void:
	if is_current():
		machine._runner.start_timer(timer, seconds)


## The seconds that a timer has left: 0 if it has ended or was never started.
func get_timer(timer := 0) -> float:
	return machine._runner.get_timer(timer) if is_current() else 0.0


## Called on entering the state.
func _enter() -> void:
	pass


## Called in each physics frame, from the one that enters the state.
func _update(_delta: float) -> void:
	pass


## Called once for each [method _enter] or [method _restore], also when the node leaves the tree.
func _exit() -> void:
	pass


## What a saved game should keep of this state, if it is a brain's current one. No objects.
func _save() -> Variant:
	return null


## Called in place of [method _enter] when a restored brain is in this state, with what
## [method _save] gave. Its timers and orders are back already.
func _restore(_saved: Variant) -> void:
	pass
