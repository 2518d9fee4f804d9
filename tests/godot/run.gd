extends SceneTree
## Runs one file of tests. Its arguments are the file's path and, if only some tests are wanted, a
## part of their names. run.sh starts it, and judges the log.

const Case := preload("res://tests/case.gd")
## Five minutes of the game's time. A test that takes more waits for something that never comes.
const MOST_TICKS := 5 * 60 * 60

var _ticks_left := MOST_TICKS


func _initialize() -> void:
	await process_frame
	var arguments := OS.get_cmdline_user_args()
	var script := load(arguments[0]) as GDScript
	if script and script.can_instantiate():
		await _run_file(script, arguments[1] if arguments.size() > 1 else "")
	quit()


func _physics_process(_delta: float) -> bool:
	_ticks_left -= 1
	if _ticks_left == 0:
		push_error("FAILED: it has not ended after %d ticks" % MOST_TICKS)
	return _ticks_left <= 0


func _run_file(script: GDScript, wanted: String) -> void:
	var case: Case = script.new()
	root.add_child(case)
	var tests: Array[String] = []
	for method in script.get_script_method_list():
		var test: String = method.name
		if test.begins_with("test_") and test.match("*%s*" % wanted) and test not in tests:
			tests.append(test)
	for test in tests:
		await _run_test(case, test)
	printerr("END: %d tests, %d checks" % [tests.size(), case.check_count])
	if case.check_count == 0:
		push_error("FAILED: the file checks nothing")
	case.free()


func _run_test(case: Case, test: String) -> void:
	printerr("TEST: ", test)
	_ticks_left = MOST_TICKS
	case.stage = Node.new()
	case.stage.name = "Stage"
	root.add_child(case.stage)
	await case.call(test)
	# The test may have ended inside a signal, whose sender cannot be freed yet.
	await process_frame
	if is_instance_valid(case.stage):
		case.stage.free()
	unload_current_scene()
	paused = false
	Engine.time_scale = 1.0
	await case.ticks(2)
