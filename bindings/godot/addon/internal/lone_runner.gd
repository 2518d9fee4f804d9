@tool
extends "runner.gd"
## Runs a machine that has no world, in a core of its own.
##
## It steps from the tree's signal, since Godot cannot survive a node being freed inside that
## node's own `_physics_process`.

var _history: Array[Dictionary] = []
var _unannounced: Array[Dictionary] = []
var _recorded := 0
var _clock := 0.0
var _is_running := false
var _is_announcing := false
var _must_reset := false
var _muted_phase := -1


func notify(what: int) -> void:
	if what == Node.NOTIFICATION_ENTER_TREE and not Engine.is_editor_hint():
		node.get_tree().physics_frame.connect(_step)
	elif what == Node.NOTIFICATION_EXIT_TREE and not Engine.is_editor_hint():
		node.get_tree().physics_frame.disconnect(_step)


func find_problems() -> PackedStringArray:
	var present := Chart.new(node)
	if present.states.is_empty():
		return ["It has no states. Add a LurkState as a child."]
	var trial := LurkCore.new()
	trial.create_chart()
	return present.draw(trial, 0, _on_hook)


func get_history() -> Array[Dictionary]:
	return _history.duplicate(true)


func request(state: String, reason: String) -> void:
	if _is_running:
		super(state, reason)
		return
	_wanted = [state, reason]
	if core and node.is_inside_tree():
		_run(-1.0)


func reset() -> void:
	super()
	_must_reset = true
	if not _is_running:
		_is_running = true
		_end_run()


func _step() -> void:
	if node.can_process() and not _is_running:
		_run(node.get_physics_process_delta_time())


## With negative seconds, it only serves a request.
func _run(seconds: float) -> void:
	_is_running = true
	_clock += maxf(seconds, 0.0)
	if is_stale() and (core or not node.suspended):
		_rebuild()
	if _can_go_on():
		give_request()
		_record()
	if _can_go_on() and seconds >= 0.0:
		core.step_machine(0, seconds)
	_end_run()


func _can_go_on() -> bool:
	return core and not _must_reset and is_instance_valid(node) and node.is_inside_tree()


func _end_run() -> void:
	_record()
	if _must_reset:
		exit_state()
		_must_reset = false
		_is_stale = true
		_history.clear()
		core = null
	_is_running = false
	if _is_announcing:
		return
	_is_announcing = true
	while _unannounced and is_instance_valid(node):
		var next: Dictionary = _unannounced.pop_front()
		node.state_changed.emit(next["from"], next["to"], next["reason"])
	_is_announcing = false


func _record() -> void:
	if not core:
		return
	var count: int = core.get_machine(0)["transition_count"]
	if count == _recorded:
		return
	var latest := core.get_history(0)
	for i in range(mini(count - _recorded, latest.size()) - 1, -1, -1):
		var transition: Dictionary = latest[i]
		_remember(transition)
	_recorded = count


func _remember(transition: Dictionary) -> void:
	transition["time"] = _clock
	_unannounced.append(transition)
	_history.push_front(transition)
	if _history.size() > LurkCore.HISTORY_LENGTH:
		_history.pop_back()


## A chart cannot change under a machine, so a new machine takes over where the old one was.
func _rebuild() -> void:
	var old := core
	var signature := chart.signature if chart else ""
	var was := get_state()
	read_chart()
	if core and chart.signature == signature and (not entered or entered == find_state(was)):
		return
	var fresh := LurkCore.new()
	fresh.create_chart()
	report(chart.draw(fresh, 0, _on_hook))
	var states := Chart.list_states(fresh, 0)
	var state := Chart.name_of(entered) if entered else was
	var stays := state in states
	core = null
	if not stays:
		exit_state()
	if states.is_empty() or not is_instance_valid(node):
		return
	core = fresh
	_recorded = 0
	if stays:
		_catch_up(old, state)
	else:
		_begin(was)
	if is_instance_valid(node):
		suspend(node.suspended)


func _begin(removed: String) -> void:
	core.create_machine(null)
	give_facts()
	if removed:
		_remember({"from": removed, "to": get_first_state(), "reason": "its state was removed"})


func _catch_up(old: LurkCore, state: String) -> void:
	_muted_phase = LurkCore.PHASE_ENTER
	core.set_start(0, state)
	core.create_machine(null)
	give_facts()
	# Rules would fire in the step that brings the time up to date.
	var time := 0.0 if node.suspended else minf(old.get_fact(0, "time"), 1e6)
	for timer in LurkCore.TIMER_COUNT:
		if old.get_timer(0, timer) > 0.0:
			core.start_timer(0, timer, time + old.get_timer(0, timer))
	if old.get_fact(0, "done"):
		core.finish_state(0, "")
	_muted_phase = LurkCore.PHASE_UPDATE
	if time > 0.0:
		core.step_machine(0, time)
	_muted_phase = -1


func _on_hook(_actor: int, state: String, phase: int, seconds: float) -> void:
	if phase != _muted_phase and not _must_reset:
		run_hook(state, phase, seconds)
