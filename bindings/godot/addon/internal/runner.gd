@tool
extends RefCounted
## Joins a machine's node and its states to one of Lurk's machines.
##
## A hook may free any node, so all work that follows a hook is done here and not in the node.

const Chart := preload("chart.gd")

var node: LurkStateMachine
## Null while there is no machine.
var core: LurkCore
## The machine's id in the core.
var id := 0
var chart: Chart
## The state that has had its `_enter` and not yet its `_exit`.
var entered: LurkState

var _is_stale := true
var _rules_hash := 0
var _former := PackedStringArray()
var _facts: Dictionary[String, float] = {}
## A state and a reason, asked for when the machine could not take them.
var _wanted := PackedStringArray()


func _init(machine: LurkStateMachine) -> void:
	node = machine
	node.child_order_changed.connect(touch)
	node.child_entered_tree.connect(_on_child_entered)
	node.child_exiting_tree.connect(_on_child_exiting)


func notify(_what: int) -> void:
	pass


## Says that the states, facts or rules may have changed.
func touch() -> void:
	_is_stale = true
	if Engine.is_editor_hint() and is_instance_valid(node):
		_watch_rules()
		node.update_configuration_warnings()


func find_problems() -> PackedStringArray:
	return []


func reset() -> void:
	_facts.clear()
	_wanted.clear()


func get_state() -> String:
	return core.get_machine(id)["state"] if core else ""


func get_history() -> Array[Dictionary]:
	var history: Array[Dictionary] = []
	if core:
		history.assign(core.get_history(id))
	return history


## The state that a new machine began in.
func get_first_state() -> String:
	var history: Array = core.get_history(id) if core else []
	return history[-1]["from"] if history else get_state()


func request(state: String, reason: String) -> void:
	if core and (find_state(state) or not is_stale()):
		core.request_state(id, state, reason)
	else:
		_wanted = [state, reason]


func finish(reason: String) -> void:
	if core:
		core.finish_state(id, reason)


func suspend(suspended: bool) -> void:
	if core:
		core.suspend_machine(id, suspended)


func set_fact(fact: String, value: float) -> void:
	if fact not in node.facts:
		push_error('%s has no fact "%s" to set: add it to its facts.' % [node.name, fact])
	elif not is_finite(value):
		push_error('The fact "%s" must be finite, and is %s.' % [fact, value])
	else:
		_facts[fact] = value
		if core and fact in chart.facts:
			core.set_fact(id, fact, value)


func get_fact(fact: String) -> float:
	if not core or fact in node.facts:
		return _facts.get(fact, 0.0)
	return core.get_fact(id, fact)


func start_timer(timer: int, seconds: float) -> void:
	if core:
		core.start_timer(id, timer, seconds)


func get_timer(timer: int) -> float:
	return core.get_timer(id, timer) if core else 0.0


## The hash catches a rule that was appended in place.
func is_stale() -> bool:
	return _is_stale or node.rules.hash() != _rules_hash


## Reads the node again. The caller gives the machine a chart to match.
func read_chart() -> void:
	_is_stale = false
	_rules_hash = node.rules.hash()
	_watch_rules()
	chart = Chart.new(node, _former)
	for title in chart.states:
		if title not in _former:
			_former.append(title)


## Gives a new machine the facts that the game has set.
func give_facts() -> void:
	for fact in _facts:
		if fact in chart.facts:
			core.set_fact(id, fact, _facts[fact])


func give_request() -> void:
	if _wanted:
		var wanted := _wanted
		_wanted = []
		core.request_state(id, wanted[0], wanted[1])


func report(problems: PackedStringArray) -> void:
	for problem in problems:
		push_error("%s: %s" % [node.get_path(), problem])


func run_hook(state: String, phase: int, seconds: float) -> void:
	if phase == LurkCore.PHASE_EXIT:
		exit_state()
		return
	# An update enters too, for a node that has come back to the tree or taken another's place.
	if not entered:
		entered = find_state(state)
		if entered:
			entered._enter()
	if phase == LurkCore.PHASE_UPDATE and entered:
		entered._update(seconds)


## The node of a state, if it is still this machine's and in the tree.
func find_state(state: String) -> LurkState:
	if not chart or not is_instance_valid(node) or not is_instance_valid(chart.states.get(state)):
		return null
	var found := chart.states[state]
	return found if found.get_parent() == node and found.is_inside_tree() else null


func exit_state() -> void:
	var state := entered
	entered = null
	if state:
		state._exit()


## Takes up a restored machine's facts and state, with no `_enter`.
func resume(is_entered: bool, saved: Variant) -> void:
	_wanted.clear()
	for fact in chart.facts:
		_facts[fact] = core.get_fact(id, fact)
	entered = find_state(get_state()) if is_entered else null
	if entered:
		entered._restore(saved)


func save_state() -> Variant:
	return entered._save() if entered else null


func _watch_rules() -> void:
	for rule in node.rules:
		if rule and not rule.changed.is_connected(touch):
			rule.changed.connect(touch)


func _on_child_entered(child: Node) -> void:
	if child is LurkState and not child.renamed.is_connected(touch):
		child.renamed.connect(touch)


func _on_child_exiting(child: Node) -> void:
	if child.renamed.is_connected(touch):
		child.renamed.disconnect(touch)
	if child == entered:
		exit_state()
