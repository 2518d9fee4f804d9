extends "res://tests/case.gd"
## A brain's own states, saves, and nodes that are freed at awkward times.

const Spy = preload("spy_state.gd")
const Yard = preload("yard.gd")

var calls: Array[String]


func both(run: Callable) -> void:
	for is_3d: bool in [false, true]:
		calls = []
		await run.call(is_3d)
		for child in stage.get_children():
			child.free()


func spy(brain: Node, title: String) -> Spy:
	var state := Spy.new(title, calls)
	brain.add_child(state)
	return state


func test_a_child_replaces_a_stock_state_for_its_own_brain_alone() -> void:
	await both(_replacing)


func _replacing(is_3d: bool) -> void:
	var yard := Yard.new(stage, is_3d)
	var player := yard.player(8, 0)
	var kind: Resource = yard.make("Melee")
	var own: Node = yard.enemy(kind, 0, 0)
	var plain: Node = yard.enemy(kind, 0, 2)
	var chase := spy(own, "Chase")
	chase.actions["enter"] = func() -> void: own.go_to(own.target_position, 0.0, 0.1)
	await ticks(60)
	check_equal([own.state, plain.state, calls], ["chase", "chase", ["enter Chase"]])
	check_near(yard.where(own.get_parent()).x * 10, yard.where(plain.get_parent()).x, 0.3)
	own.take_damage(1, player)
	await ticks(2)
	check_equal([own.state, own.is_going(), calls[-1]], ["hurt", false, "exit Chase"])
	await ticks(30)
	chase.free()
	await ticks(150)
	check_equal([own.state, calls.size()], ["attack", 4], "the stock state is back")


func test_added_states_and_rules_join_the_stock_ones() -> void:
	await both(_adding)


func _adding(is_3d: bool) -> void:
	var yard := Yard.new(stage, is_3d)
	var brain: LurkBrain = yard.enemy("Melee", 0, 0)
	var unflinching := LurkRule.make("any", "hurt", "")
	unflinching.removes = true
	spy(brain, "Sulk")
	brain.facts = ["scolded"]
	brain.rules = [LurkRule.make("any", "sulk", "scolded and health < 60", 40), unflinching]
	brain.rules.append(LurkRule.make("sulk", "idle", "done"))
	brain.set_fact("scolded", true)
	await ticks(1)
	brain.take_damage(30)
	await ticks(1)
	check_equal(brain.state, "idle")
	brain.take_damage(30)
	await ticks(1)
	check_equal(brain.state, "sulk")
	brain.set_fact("scolded", false)
	brain.finish("got over it")
	await ticks(1)
	check_equal(brain.get_history()[0]["reason"], "got over it")
	brain.rules[0].when = "helth < 60"
	check('no fact "helth"' in brain._get_configuration_warnings()[0])
	expect_error('no fact "helth"')
	await ticks(1)


func test_a_bare_kind_waits_for_states() -> void:
	var yard := Yard.new(stage, false)
	var brain: LurkBrain = yard.enemy("Enemy", 0, 0)
	check("no states" in brain._get_configuration_warnings()[0])
	expect_error("no states")
	await ticks(2)
	spy(brain, "Lurk")
	await ticks(1)
	check_equal([brain.state, brain.is_dead], ["lurk", false])


func test_a_body_can_lose_its_brain_and_a_brain_its_body() -> void:
	var yard := Yard.new(stage, false)
	var player := yard.player(1.5, 0)
	var wounds := []
	player.get_node("Target").damaged.connect(func(by: Node, _n: float) -> void: wounds.append(by))
	var brain: LurkBrain = yard.enemy("Melee", 0, 0)
	brain.get_parent().add_child(yard.make("Target", {"team": 1}))
	await ticks(10)
	brain.get_parent().reparent(stage)
	await ticks(1)
	check_equal(brain.get_history().size(), 2, "a reparented body forgets nothing")
	var second := yard.body("Second", 0, 1)
	brain.reparent(second)
	await ticks(60)
	check_equal(wounds, [second])


func level(is_3d: bool, has_elder: bool) -> Array:
	var yard := Yard.new(stage, is_3d)
	yard.wall(0, 0, 1, 6)
	yard.player(9, 0)
	var kind: Resource = yard.make("Melee", {"knows_prey": true})
	if has_elder:
		var elder: Node = yard.enemy(kind, -9, 9)
		elder.get_parent().name = "Elder"
		check_equal(elder.state, "idle")
	var brains := [yard, yard.enemy(kind, -6, 1), yard.enemy(null, -9, -9), yard.enemy(kind, 5, 5)]
	spy(brains[2], "Nap")
	brains[2].facts = ["tired"]
	return brains


func test_a_restored_brain_goes_on_in_a_fresh_scene() -> void:
	await both(_restoring.bind(false))


func test_a_restored_brain_goes_on_in_a_scene_reloaded_under_a_lasting_world() -> void:
	await both(_restoring.bind(true))


func _restoring(is_3d: bool, keeps_world: bool) -> void:
	var old := level(is_3d, true)
	old[2].request("nap")
	old[2].set_fact("tired", 3)
	await ticks(10)
	old[0].root.get_node("Elder").free()
	old[2].get_node("Nap").start_timer(5.0)
	old[3].take_damage(100)
	await ticks(30)
	var saved: PackedByteArray = old[0].world().save()
	await ticks(100)
	var place: Vector2 = old[0].where(old[1].get_parent())
	var history: Array = old[1].get_history()
	if not keeps_world:
		old[0].world().free()
	old[0].close()
	calls.clear()
	var fresh := level(is_3d, false)
	fresh[2].rules.append(LurkRule.make("nap", "idle", "time > 99"))
	check_equal(fresh[0].world().restore(saved), OK)
	var nap: Spy = fresh[2].get_node("Nap")
	check_equal([fresh[1].state, fresh[2].state, fresh[3].state], ["chase", "nap", "dead"])
	check_equal([calls, nap.updates, fresh[2].get_fact("tired")], [["restore Nap"], 40, 3.0])
	check_near(nap.get_timer(), 4.5, 1e-3)
	check_equal(fresh[3].get_parent().collision_layer, 0)
	await ticks(100)
	check_near(fresh[0].where(fresh[1].get_parent()), place, 0.06)
	check_equal(fresh[1].get_history(), history)
	fresh[1].kind = fresh[0].make("Ranged", {"knows_prey": true})
	fresh[3].reset()
	await ticks(2)
	check_equal(fresh[0].world().restore(saved), OK)
	await ticks(1)
	check_equal(calls, ["restore Nap", "exit Nap", "restore Nap"])
	check_equal([fresh[3].state, fresh[1].target != null], ["dead", true])


func test_a_kinds_name_holds_no_setting_and_no_instance() -> void:
	var names := []
	for speed: float in [50, 90]:
		var yard := Yard.new(stage, false)
		var kind: Resource = yard.make("Melee", {"speed": speed})
		kind.take_over_path("res://hound.tres")
		yard.body("Enemy", 5, speed)
		var brain: LurkBrain = yard.enemy(kind, 0, 0)
		spy(brain, "Howl")
		var core := brain._part.get_core()
		names.append(core.get_kind_name(core.get_kind(brain._part.actor.id)))
		yard.close()
	check_equal(names[0], names[1])


func test_anything_may_be_freed_in_a_hook() -> void:
	await both(_freeing_in_hooks)


func _freeing_in_hooks(is_3d: bool) -> void:
	var yard := Yard.new(stage, is_3d)
	for hook: String in ["enter", "update", "exit"]:
		for deed: String in ["enemy", "target", "state", "brain", "reset", "kind"]:
			calls.clear()
			var player := yard.player(6, 0)
			var brain: LurkBrain = yard.enemy("Melee", 0, 0)
			var body := brain.get_parent()
			var chase := spy(brain, "Chase")
			var deeds := {
				"enemy": func() -> void: body.free(),
				"target": func() -> void: player.free(),
				"state": chase.queue_free,
				"brain": brain.queue_free,
				"reset": brain.reset,
				"kind": func() -> void: brain.set("kind", yard.make("Ranged")),
			}
			chase.actions[hook] = func() -> void:
				chase.actions.clear()
				var world: LurkWorld = yard.world()
				deeds[deed].call()
				world.set_attitude(1, 2, Lurk.Attitude.HOSTILE)  # Any call flushes the space.
			await ticks(8)
			if is_instance_valid(brain):
				brain.take_damage(1)
			await ticks(3)
			for node: Variant in [body, player]:
				if is_instance_valid(node):
					node.free()
			check(calls.size() >= 2, deed + " in " + hook)
			for i in calls.size() + calls.size() % 2:
				var due := "exit Chase" if i % 2 else "enter Chase"
				check_equal(calls.slice(i, i + 1), [due], deed + " in " + hook)


func test_anything_may_be_freed_in_a_signal() -> void:
	await both(_freeing_in_signals)


## Every signal comes to two enemies. One has itself freed by it, and the other its target.
func _freeing_in_signals(is_3d: bool) -> void:
	var yard := Yard.new(stage, is_3d)
	var heard := {}
	var titles := ["noticed", "lost", "forgotten", "awareness_changed", "attitude_changed"]
	titles += ["state_changed", "windup", "hit", "missed", "damaged", "died", "arrived", "blocked"]
	var pairs := []
	for i in titles.size() * 2:
		var x := i % 6 * 5.0 - 14
		var y := floori(i / 6.0) * 6.0 - 12
		var kind: Resource = yard.make("Guard", {"alert_time": 0, "sight_memory": 0.2})
		kind.sight_range = 2 * yard.unit
		kind.shout_radius = 0
		var brain: LurkBrain = yard.enemy(kind, x, y)
		var player := yard.player(x + 1, y)
		var victim: Node = brain.get_parent() if i % 2 else player
		var handler := func(_a = null, _b = null, _c = null) -> void:
			heard[i] = true
			if i % 2:
				victim.get_parent().remove_child(victim)
				victim.queue_free()
			else:
				victim.free()
		brain.connect(titles[i >> 1], handler, CONNECT_ONE_SHOT)
		pairs.append([brain, player])
	var acts: Array[Callable] = [
		func(brain: Node, _player: Node) -> void: brain.take_damage(1),
		func(_brain: Node, player: Node) -> void: player.get_node("Target").team = 0,
		func(_brain: Node, player: Node) -> void: player.get_node("Target").hidden = true,
		func(brain: Node, _player: Node) -> void: brain.suspended = true,
		func(brain: Node, _player: Node) -> void: brain.go_to(brain.get_parent().position),
		func(brain: Node, _player: Node) -> void: _send_into_a_wall(yard, brain),
		func(brain: Node, _player: Node) -> void: brain.take_damage(100),
	]
	await ticks(130)
	for act in acts:
		for pair: Array in pairs:
			if is_instance_valid(pair[0]) and is_instance_valid(pair[1]):
				act.call(pair[0], pair[1])
		await ticks(240 if act == acts[-2] else 30)
	for i in pairs.size():
		check(heard.has(i), "%s %d, 3D: %s" % [titles[i >> 1], i % 2, is_3d])


func _send_into_a_wall(yard: Yard, brain: Node) -> void:
	var place := yard.where(brain.get_parent()) + Vector2(0, 2)
	yard.wall(place.x, place.y, 3, 3)
	brain.go_to(yard.at(place.x, place.y))
