@tool
class_name LurkRule
extends Resource
## Takes a [LurkStateMachine] from one state to another when a condition holds.

## A state, a list such as [code]idle, patrol[/code], [code]any[/code], or
## [code]any but hurt, stagger[/code].
@export var from := "any":
	set(value):
		from = value
		emit_changed()

## The state to go to. A rule never restarts the current state.
@export var to := "":
	set(value):
		to = value
		emit_changed()

## Up to 8 terms joined by [code]and[/code]. Each is [code]fact[/code], [code]not fact[/code], or a
## fact compared with a number, as in [code]not visitor and time >= 2[/code].
@export var when := "done":
	set(value):
		when = value
		emit_changed()

## The highest is tested first, and of equals the earliest. The stock rules have 0 for calming
## down, 5 for a lead, 10 for a hostile in view, 20 for fleeing and 30 for flinching.
@export var priority := 0:
	set(value):
		priority = value
		emit_changed()

## What the history and [signal LurkStateMachine.state_changed] say. Empty: the reason that the
## state finished with, or else the condition.
@export var reason := "":
	set(value):
		reason = value
		emit_changed()

## On: this takes away the stock kind's rules that lead from [member from] to [member to], and adds
## none.
@export var removes := false:
	set(value):
		removes = value
		emit_changed()


## Makes a rule with these properties.
@warning_ignore("shadowed_variable")
static func make(from: String, to: String, when: String, priority := 0, reason := "") -> LurkRule:
	var rule := LurkRule.new()
	rule.from = from
	rule.to = to
	rule.when = when
	rule.priority = priority
	rule.reason = reason
	return rule
