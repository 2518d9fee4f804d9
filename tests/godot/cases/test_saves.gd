extends "res://tests/case.gd"
## Saving and restoring what sensors know. Each test runs in 2D and then in 3D.

const Rig = preload("res://tests/rig.gd")


## A guard that last saw the player at (5, 0), a second ago.
func play(rig: Rig) -> PackedByteArray:
	var sensor = rig.guard()
	rig.add(sensor.get_parent(), rig.make("LurkTarget")).team = 1
	var player = rig.player(5, 0)
	await ticks(1)
	player.position = rig.at(-5, 0)
	await ticks(60)
	return rig.world().save()


func check_memory(rig: Rig) -> void:
	var sensor = rig.level.get_node("Guard/Sensor")
	var told = rig.record(sensor)
	check_equal(sensor.target, rig.level.get_node("Player"))
	check_near(sensor.last_seen_position.distance_to(rig.at(5, 0)), 0.0, 1e-4)
	await ticks(119)
	check_equal(told, [])
	await ticks(2)
	check_equal(told, ["forgotten Player"])


func test_a_restore_brings_back_a_memory_with_its_age() -> void:
	for rig in Rig.both(stage):
		var bytes = await play(rig)
		await ticks(200)
		check_equal(rig.world().restore(bytes), OK)
		await check_memory(rig)


func test_a_save_opens_in_a_fresh_scene_that_was_built_in_another_order() -> void:
	for is_3d in [false, true]:
		var rig := Rig.new(stage, is_3d)
		rig.player(0, 30, "Gone")
		rig.wall(0, 10)
		var bytes = await play(rig)
		rig.level.free()
		rig = Rig.new(stage, is_3d)
		var newcomer = rig.guard(-12, 0, "Newcomer")
		var player = rig.player(-5, 0)
		rig.add(rig.guard().get_parent(), rig.make("LurkTarget")).team = 1
		check_equal(rig.world().restore(bytes), OK)
		await check_memory(rig)
		check(newcomer.sees(player), "a node that the save does not know starts afresh")
		rig.wall(-8, 0)
		await ticks(1)
		check(not newcomer.sees(player), "walls are still followed")
		rig.level.free()


func test_a_restore_inside_a_signal_drops_the_rest_of_that_step() -> void:
	for rig in Rig.both(stage):
		var sensors = [rig.guard(0, 0), rig.guard(0, 1, "Second")]
		var player = rig.player(-5, 0)
		var bytes = rig.world().save()
		var told = rig.record(sensors[1])
		sensors[0].noticed.connect(
			func(_target, _sense):
				player.position = rig.at(-5, 0)
				check_equal(rig.world().restore(bytes), OK)
		)
		player.position = rig.at(5, 0)
		await ticks(3)
		check_equal(told, [])
		check_equal(sensors[0].target, null)


func test_a_damaged_save_is_refused_and_changes_nothing() -> void:
	for rig in Rig.both(stage):
		var bytes = await play(rig)
		var flipped = bytes.duplicate()
		flipped[100] ^= 1
		for damaged in [PackedByteArray(), bytes.slice(0, -1), flipped]:
			expect_error("snapshot")
			check_equal(rig.world().restore(damaged), ERR_FILE_CORRUPT)
		await check_memory(rig)


func test_a_save_from_the_other_dimension_is_refused() -> void:
	var rigs := Rig.both(stage)
	var bytes = await play(rigs[0])
	await play(rigs[1])
	expect_error("2D")
	check_equal(rigs[1].world().restore(bytes), ERR_INVALID_DATA)
	await check_memory(rigs[1])


func test_attitudes_go_with_their_level_and_come_back_with_its_save() -> void:
	for is_3d in [false, true]:
		var lasting := Rig.new(stage, is_3d)
		lasting.guard()
		var pairs := [[1, 2], [1, 1], [0, 2]]
		var read := func(of): return pairs.map(func(it): return of.get_attitude(it[0], it[1]))
		var usual := [Lurk.Attitude.HOSTILE, Lurk.Attitude.FRIENDLY, Lurk.Attitude.NEUTRAL]
		var changed := [Lurk.Attitude.FRIENDLY, Lurk.Attitude.NEUTRAL, Lurk.Attitude.HOSTILE]
		var world = lasting.make("LurkWorld")
		for index in pairs.size():
			world.set_attitude(pairs[index][0], pairs[index][1], changed[index])
		lasting.add(lasting.level, world)
		check_equal(read.call(world), changed)
		var bytes = world.save()
		world.free()
		world = lasting.add(lasting.level, lasting.make("LurkWorld"))
		check_equal(read.call(world), usual, "in the next level")
		check_equal(world.restore(bytes), OK)
		check_equal(read.call(world), changed, "restored")
		world.free()
		check_equal(read.call(lasting.world()), usual, "after a restored level")
		expect_error("teams run from 0")
		lasting.world().set_attitude(-1, 2, Lurk.Attitude.NEUTRAL)
		await ticks(1)
		lasting.level.free()
