extends "res://tests/case.gd"

const Spy = preload("spy_state.gd")

var calls: Array[String]
var changes: Array[String]


func build(titles: Array[String], rules: Array[LurkRule] = []) -> LurkStateMachine:
	calls = []
	changes = []
	var machine := LurkStateMachine.new()
	machine.facts = ["visitor"]
	machine.rules = rules
	for title in titles:
		machine.add_child(Spy.new(title, calls))
	machine.state_changed.connect(
		func(from: String, to: String, why: String) -> void:
			changes.append("%s>%s: %s" % [from, to, why])
	)
	var holder := Node.new()
	holder.add_child(machine)
	stage.add_child(holder)
	return machine


func door() -> LurkStateMachine:
	var opening := LurkRule.make("Shut", "WideOpen", "visitor", 0, "someone came")
	var shutting := LurkRule.make("wide_open", "shut", "not visitor and time >= 0.5")
	return build(["Shut", "WideOpen"], [opening, shutting])


func test_rules_follow_facts_and_time() -> void:
	var machine := door()
	await ticks(2)
	check_equal(machine.state, "shut")
	machine.set_fact("visitor", true)
	await ticks(1)
	machine.set_fact("visitor", false)
	await ticks(29)
	check_equal(machine.state, "wide_open")
	await ticks(1)
	check_equal(calls, ["enter Shut", "exit Shut", "enter WideOpen", "exit WideOpen", "enter Shut"])
	check_equal(changes[0], "shut>wide_open: someone came")
	var history := machine.get_history()
	check_equal(history[0]["reason"], "not visitor and time >= 0.5")
	check_near(history[0]["time"] - history[1]["time"], 0.5, 1e-6)


func test_facts_and_requests_wait_for_the_first_step() -> void:
	var machine := door()
	machine.set_fact("visitor", 1)
	var other := build(["A", "B"])
	other.request("b")
	await ticks(1)
	check_equal([machine.state, other.state], ["wide_open", "b"])


func test_a_request_in_a_hook_waits_for_it_to_return() -> void:
	var machine := build(["A", "B", "C"])
	var b: Spy = machine.get_node("B")
	b.actions["enter"] = func() -> void:
		b.request("c", "passing through")
		calls.append("asked")
	await ticks(1)
	machine.request("b")
	check_equal(calls, ["enter A", "exit A", "enter B", "asked", "exit B", "enter C"])
	check_equal(changes, ["a>b: requested", "b>c: passing through"])
	b.request("a")
	check_equal(machine.state, "c", "a state that is not current has no say")


func test_a_request_in_the_very_first_hook_waits_for_it_to_return() -> void:
	var machine := build(["A", "B"])
	var a: Spy = machine.get_node("A")
	a.actions["enter"] = func() -> void:
		machine.set_fact("visitor", 2)
		a.request("b")
		calls.append("asked in " + machine.state)
	await ticks(1)
	check_equal(calls, ["enter A", "asked in a", "exit A", "enter B"])
	check_equal([changes, machine.get_fact("visitor")], [["a>b: requested"], 2.0])


func test_only_a_reset_leaves_a_terminal_state() -> void:
	var machine := build(["A", "End"], [LurkRule.make("any", "a", "visitor")])
	machine.get_node("End").terminal = true
	await ticks(1)
	machine.request("end")
	machine.request("a")
	machine.set_fact("visitor", 1)
	await ticks(2)
	check_equal(machine.state, "end")
	machine.reset()
	await ticks(1)
	check_equal(calls.slice(3), ["exit End", "enter A"])
	check_equal(machine.get_fact("visitor"), 0)


func test_timers_are_cleared_on_exit() -> void:
	var machine := build(["A", "B"], [LurkRule.make("a", "b", "done")])
	var a: Spy = machine.get_node("A")
	await ticks(1)
	a.start_timer(1.0, 2)
	await ticks(15)
	check_near(a.get_timer(2), 0.75, 1e-5)
	a.finish("had enough")
	await ticks(1)
	check_equal(changes, ["a>b: had enough"])
	machine.request("a")
	check_equal(a.get_timer(2), 0)


func test_a_chain_is_cut_off() -> void:
	var machine := build(["A", "B"], [LurkRule.make("a", "b", "visitor")])
	machine.rules.append(LurkRule.make("b", "a", "visitor"))
	machine.set_fact("visitor", 1)
	expect_error("was cut off")
	await ticks(1)
	machine.set_fact("visitor", 0)
	check_equal(changes.size(), 12)


func test_time_stands_still_while_paused_disabled_or_suspended() -> void:
	var machine := build(["A"])
	await ticks(1)
	var stops := [
		[get_tree(), "paused", true, false],
		[machine, "process_mode", PROCESS_MODE_DISABLED, PROCESS_MODE_INHERIT],
		[machine, "suspended", true, false],
	]
	for stop: Array in stops:
		stop[0].set(stop[1], stop[2])
		await ticks(5)
		stop[0].set(stop[1], stop[3])
		await ticks(1)
	check_equal(machine.get_node("A").updates, 4)
	check_near(machine.get_fact("time"), 4.0 / 60, 1e-6)


func test_adding_and_renaming_states_disturbs_nothing() -> void:
	var machine := build(["A", "B"], [LurkRule.make("any", "b", "time >= 0.5")])
	var a: Spy = machine.get_node("A")
	await ticks(1)
	a.start_timer(1.0)
	await ticks(10)
	machine.add_child(Spy.new("C", calls))
	await ticks(10)
	a.name = "Z"
	await ticks(8)
	check_equal([machine.state, a.updates, calls], ["z", 29, ["enter A"]])
	check_near(a.get_timer(), 32.0 / 60, 1e-4)
	await ticks(1)
	check_equal(machine.state, "b")
	machine.add_child(Spy.new("D", calls))
	machine.rules = []
	machine.request("d")
	check_equal(changes, ["z>b: time >= 0.5", "b>d: requested"])


func test_a_freed_state_is_exited_and_its_rules_lapse() -> void:
	var machine := door()
	machine.set_fact("visitor", 1)
	await ticks(1)
	machine.get_node("WideOpen").free()
	await ticks(2)
	check_equal(calls.slice(2), ["enter WideOpen", "exit WideOpen", "enter Shut"])
	check_equal(changes[-1], "wide_open>shut: its state was removed")
	machine.get_node("Shut").free()
	await ticks(1)
	check_equal(machine.state, "")


func test_a_moved_machine_keeps_its_state() -> void:
	var machine := build(["A", "B"])
	await ticks(1)
	machine.request("b")
	machine.reparent(stage)
	await ticks(1)
	check_equal(calls.slice(2), ["enter B", "exit B", "enter B"])


func test_every_enter_gets_one_exit_whatever_a_hook_frees() -> void:
	for hook: String in ["enter", "update", "exit"]:
		for deed: String in ["free", "remove", "queue machine", "queue state", "reset"]:
			var machine := build(["A", "B", "C"], [LurkRule.make("b", "c", "time > 0")])
			var b: Spy = machine.get_node("B")
			var holder := machine.get_parent()
			var deeds := {
				"free": func() -> void: holder.free(),
				"remove": func() -> void: holder.remove_child(machine),
				"queue machine": machine.queue_free,
				"queue state": b.queue_free,
				"reset": machine.reset,
			}
			b.actions[hook] = func() -> void:
				b.actions.clear()
				deeds[deed].call()
			machine.request("b")
			await ticks(4)
			if is_instance_valid(machine):
				machine.free()
			var what := "%s in %s: %s" % [deed, hook, calls]
			check("enter B" in calls and calls.size() % 2 == 0, what)
			for i in range(0, calls.size() - 1, 2):
				check_equal(calls[i + 1], calls[i].replace("enter", "exit"), what)


func test_signals_stay_in_order_when_a_handler_requests() -> void:
	var machine := build(["A", "B", "C"])
	machine.state_changed.connect(machine.request.bind("c").unbind(3))
	await ticks(1)
	machine.request("b")
	check_equal(changes, ["a>b: requested", "b>c: requested"])


func test_mistakes_are_named() -> void:
	var empty := build([])
	check("no states" in empty._get_configuration_warnings()[0])
	var machine := build(["A", "B"], [LurkRule.make("a", "b", "visiter"), null])
	machine.rules.append(LurkRule.make("a", "b", "visitor"))
	var warnings := machine._get_configuration_warnings()
	check_equal(warnings.size(), 1)
	check('Rule 0: there is no fact "visiter"' in warnings[0], warnings[0])
	expect_error("no state machine")
	stage.add_child(Spy.new())
	expect_error("Rule 0")
	expect_error('no fact "guest"')
	expect_error('no state "nowhere"')
	await ticks(1)
	machine.set_fact("guest", 1)
	machine.request("nowhere")
	machine.set_fact("visitor", 1)
	await ticks(1)
	check_equal(machine.state, "b", "the sound rule still works")
