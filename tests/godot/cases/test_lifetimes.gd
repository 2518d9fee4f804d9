extends "res://tests/case.gd"
## Nodes that are freed, moved, paused or left behind. Each test runs in 2D and then in 3D.

const Rig = preload("res://tests/rig.gd")


func test_a_target_may_be_freed_inside_a_signal() -> void:
	for rig in Rig.both(stage):
		var first = rig.guard(0, 0)
		var second = rig.guard(0, 1, "Second")
		first.noticed.connect(func(target, _sense): target.free())
		var told = rig.record(second)
		rig.player(5, 0)
		await ticks(2)
		check_equal(told, ["noticed null", "lost null", "forgotten null"])
		check(first.target == null and not first.can_see, "safe values")


func test_an_enemy_may_free_itself_and_another_inside_a_signal() -> void:
	for rig in Rig.both(stage):
		var sensors = [rig.guard(0, 0), rig.guard(0, 1, "Second"), rig.guard(0, 2, "Third")]
		var told = sensors.map(rig.record)
		sensors[0].noticed.connect(
			func(_target, _sense):
				sensors[0].get_parent().queue_free()
				sensors[1].get_parent().free()
		)
		rig.player(5, 0)
		await ticks(3)
		check_equal(told, [["noticed Player"], [], ["noticed Player"]])
		check(sensors[2].can_see and not is_instance_valid(sensors[0]), "the third goes on")


func test_the_whole_level_may_leave_inside_a_signal() -> void:
	for rig in Rig.both(stage):
		var told = []
		for index in 2:
			rig.guard(0, index).noticed.connect(
				func(_target, _sense):
					told.append(index)
					stage.remove_child(rig.level)
					rig.level.queue_free()
			)
		rig.player(5, 0)
		await ticks(3)
		check_equal(told, [0])


func test_an_enemy_may_be_spawned_and_asked_inside_a_signal() -> void:
	for rig in Rig.both(stage):
		var answers = []
		rig.guard().noticed.connect(
			func(target, _sense): answers.append(rig.guard(20, 0, "New").why(target))
		)
		rig.player(5, 0)
		await ticks(2)
		check(answers.size() == 1 and "New does not see Player: out of range" in answers[0], "why")


func test_a_target_may_be_freed_inside_the_classifier() -> void:
	for rig in Rig.both(stage):
		var sensors = [rig.guard(0, 0), rig.guard(0, 1)]
		rig.player(5, 0)
		rig.world().classifier = func(_observer, target, attitude):
			target.free()
			return attitude
		await ticks(2)
		check(sensors.all(func(sensor): return sensor.target == null), "nobody is left")


func test_a_pooled_target_is_named_as_it_goes_and_is_new_when_it_returns() -> void:
	for rig in Rig.both(stage):
		var told = rig.record(rig.guard())
		var player = rig.player(5, 0)
		await ticks(1)
		rig.level.remove_child(player)
		await ticks(1)
		rig.level.add_child(player)
		await ticks(1)
		check_equal(told, ["noticed Player", "lost Player", "forgotten Player", "noticed Player"])


func test_reparenting_forgets_nothing() -> void:
	for rig in Rig.both(stage):
		var sensor = rig.guard()
		var told = rig.record(sensor)
		var player = rig.player(5, 0)
		await ticks(1)
		var cart = rig.add(rig.level, rig.make("Node"))
		player.reparent(cart)
		sensor.get_parent().reparent(cart)
		await ticks(2)
		check_equal(told, ["noticed Player"])
		check(sensor.can_see, "it still sees")


func test_time_stands_still_in_a_pause() -> void:
	for rig in Rig.both(stage):
		var sensor = rig.guard()
		var told = rig.record(sensor)
		var player = rig.player(5, 0)
		player.process_mode = Node.PROCESS_MODE_ALWAYS
		await ticks(1)
		player.position = rig.at(-5, 0)
		await ticks(170)
		get_tree().paused = true
		player.position = rig.at(5, 0)
		await ticks(60)
		player.position = rig.at(-5, 0)
		get_tree().paused = false
		await ticks(9)
		check_equal(told, ["noticed Player", "lost Player"])
		await ticks(2)
		check_equal(told.back(), "forgotten Player")


func test_a_disabled_enemy_senses_nothing_while_others_do() -> void:
	for rig in Rig.both(stage):
		var sensors = [rig.guard(0, 0), rig.guard(0, 1)]
		sensors[0].get_parent().process_mode = Node.PROCESS_MODE_DISABLED
		rig.player(5, 0)
		await ticks(1)
		check(not sensors[0].can_see and sensors[1].can_see, "one of two")
		sensors[0].get_parent().process_mode = Node.PROCESS_MODE_INHERIT
		sensors[1].enabled = false
		await ticks(1)
		check(sensors[0].can_see and not sensors[1].can_see, "the other")


func test_a_viewport_with_its_own_world_is_apart() -> void:
	for is_3d in [false, true]:
		var outer := Rig.new(stage, is_3d)
		var viewport = outer.add(stage, SubViewport.new())
		viewport.own_world_3d = true
		var inner := Rig.new(viewport, is_3d)
		var sensors = [outer.guard(), inner.guard()]
		var player = inner.player(5, 0)
		outer.wall(2, 0)
		await ticks(1)
		check(sensors[1].sees(player), "the outer wall is not in its world")
		check_equal(sensors[0].target, null)


func pack(rig: Rig) -> PackedScene:
	for node in rig.level.find_children("*", "", true, false):
		node.owner = rig.level
	var scene := PackedScene.new()
	check_equal(scene.pack(rig.level), OK)
	rig.level.free()
	return scene


func test_changing_scenes_leaves_nothing_of_the_old_one() -> void:
	for is_3d in [false, true]:
		var scenes = []
		for is_walled in [true, false]:
			var rig := Rig.new(stage, is_3d)
			rig.guard()
			rig.wall(2, 0 if is_walled else 10)
			scenes.append(pack(rig))
		var lasting := Rig.new(stage, is_3d)
		for turn in 4:
			# The player outlives the first three changes, as an autoload would.
			var player = lasting.level.get_node_or_null("Player")
			if not player:
				player = lasting.player(5, 0)
			check_equal(get_tree().change_scene_to_packed(scenes[turn % 2]), OK)
			await ticks(3)
			var sensor = get_tree().current_scene.get_node("Guard/Sensor")
			check_equal(sensor.sees(player), turn % 2 == 1)
			if turn == 2:
				player.free()
		get_tree().unload_current_scene()
		lasting.level.free()


func test_a_world_asked_for_while_the_scene_is_readied_goes_with_that_scene() -> void:
	var worlds = []
	var level := Node2D.new()
	var child := Node2D.new()
	level.add_child(child)
	child.ready.connect(func(): worlds.append(LurkWorld2D.of(child)))
	level.ready.connect(func(): worlds.append(LurkWorld2D.of(level)))
	get_tree().root.add_child(level)
	check_equal(worlds[0], worlds[1])
	await ticks(1)
	check_equal(worlds[0].get_parent(), level)
	level.free()
	check(not is_instance_valid(worlds[0]), "it is freed")
