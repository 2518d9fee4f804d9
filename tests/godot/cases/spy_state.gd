extends LurkState
## A state that writes down its hooks, and runs what a test gives it.

var calls: Array[String]
## Callables by hook: "enter", "update" or "exit".
var actions := {}
var updates := 0


func _init(title := "Spy", shared: Array[String] = []) -> void:
	name = title
	calls = shared


func _enter() -> void:
	calls.append("enter " + name)
	_act("enter")


func _update(_delta: float) -> void:
	updates += 1
	_act("update")


func _exit() -> void:
	calls.append("exit " + name)
	_act("exit")


func _save() -> Variant:
	return updates


func _restore(saved: Variant) -> void:
	calls.append("restore " + name)
	updates = saved


func _act(hook: String) -> void:
	if actions.has(hook):
		actions[hook].call()
