extends "res://tests/case.gd"
## What a sensor perceives, and what it says of it. Each test runs in 2D and then in 3D.

const Rig = preload("res://tests/rig.gd")


func test_a_target_is_noticed_lost_and_forgotten() -> void:
	for rig in Rig.both(stage):
		var sensor = rig.guard()
		var told = rig.record(sensor)
		var player = rig.player(5, 0)
		await ticks(1)
		check_equal(told, ["noticed Player"])
		check(sensor.can_see and sensor.sees(player), "it sees")
		check_equal(sensor.target, player)
		check_near(sensor.distance, 5 * rig.unit, 1e-4)
		player.position = rig.at(-7, 0)
		await ticks(1)
		check_equal(told, ["noticed Player", "lost Player"])
		check(not sensor.can_see and sensor.has_line_of_sight, "behind it, with no wall between")
		check(sensor.has_last_seen, "it remembers")
		check_near(sensor.last_seen_position.distance_to(rig.at(5, 0)), 0.0, 1e-4)
		check_equal(sensor.why(player), "Guard does not see Player: outside the cone: 180° > 45°")
		await ticks(178)
		check_equal(told.size(), 2)
		await ticks(2)
		check_equal(told.back(), "forgotten Player")
		check_equal(sensor.target, null)
		check_equal(sensor.distance, INF)
		check(not sensor.has_last_seen and not sensor.has_line_of_sight, "safe values")


func test_range_and_cone_follow_the_resource_as_it_is_tuned() -> void:
	for rig in Rig.both(stage):
		var sensor = rig.guard()
		sensor.sight = rig.make("LurkSight")
		var player = rig.player(4, 3)  # 5 away, and 36.9 degrees off.
		for row in [[5.1, 75, true], [4.9, 75, false], [5.1, 73, false], [5.1, 360, true]]:
			sensor.sight.range = row[0] * rig.unit
			sensor.sight.fov = row[1]
			await ticks(1)
			check_equal(sensor.sees(player), row[2])


func test_facing_along_velocity_outlasts_a_stop() -> void:
	for rig in Rig.both(stage):
		var sensor = rig.guard()
		sensor.facing_mode = Lurk.FacingMode.VELOCITY
		var player = rig.player(0, 6)
		await ticks(2)
		check(not sensor.sees(player), "it starts along its node")
		sensor.get_parent().position += rig.at(0, 0.1)
		await ticks(1)
		check(sensor.sees(player), "it looks the way that it moved")
		await ticks(10)
		check(sensor.sees(player), "and still does when it has stopped")


func test_a_given_facing_ignores_the_rotation() -> void:
	for rig in Rig.both(stage):
		var sensor = rig.guard()
		rig.add(sensor.get_parent(), rig.make("LurkTarget")).team = 1
		sensor.facing_mode = Lurk.FacingMode.GIVEN
		var player = rig.player(-6, 0)
		for row in [[rig.at(-1, 0), true], [rig.at(0, 0), true], [rig.at(1, 0), false]]:
			sensor.facing = row[0]
			await ticks(1)
			check_equal(sensor.sees(player), row[1])


func test_a_sensor_is_followed_however_it_first_moves_on_its_body() -> void:
	var moves := [
		func(rig, sensor): sensor.global_position += rig.at(0, 20),
		func(rig, sensor): rig.turn(sensor, 180),
		func(_rig, sensor): sensor.scale *= -1,
		func(rig, sensor): sensor.transform = sensor.transform.translated(rig.at(30, 0)),
	]
	for rig in Rig.both(stage):
		var player = rig.player(5, 0)
		for move in moves:
			var sensor = rig.guard()
			await ticks(1)
			check(sensor.sees(player), "at first")
			move.call(rig, sensor)
			await ticks(1)
			check(not sensor.sees(player), "move %d" % moves.find(move))
		var loose = rig.guard()
		await ticks(1)
		loose.top_level = true
		loose.get_parent().position = rig.at(0, 30)
		await ticks(1)
		check(loose.sees(player), "a top-level sensor stays behind")


func test_a_mirrored_sprite_looks_the_other_way() -> void:
	var rig := Rig.new(stage, false)
	var sensor = rig.guard()
	var player = rig.player(-6, 0)
	sensor.get_parent().scale.x = -1
	await ticks(1)
	check(sensor.sees(player), "it looks to the left")


func test_sight_points_turn_and_scale_with_their_body() -> void:
	for rig in Rig.both(stage):
		var sensor = rig.guard()
		rig.wall(4, 0, 1, 1)
		var player = rig.player(8, 0)
		# 1 ahead of the player. The wall's shadow is 1.14 wide on each side there.
		player.get_node("Target").sight_points = (
			[Vector3(0, 0.9, -1)] if rig.is_3d else [Vector2(32, 0)]
		)
		for row in [[90, 1, false], [90, 2, true], [0, 2, false], [-90, 2, true]]:
			rig.turn(player, row[0])
			player.scale = rig.at(1, 1, 1) / rig.unit * row[1]
			await ticks(1)
			check_equal(sensor.sees(player), row[2])


func test_a_body_that_crouches_is_hidden_by_a_low_wall() -> void:
	var rig := Rig.new(stage, true)
	var sensor = rig.guard()
	for index in 8:
		rig.player(-20, index, "Other")
	rig.wall(7, 0).position.y = -3.3  # Its top is at 0.7.
	var player = rig.player(8, 0)
	await ticks(1)
	check(sensor.sees(player), "its middle is at 0.9")
	player.get_node("Shape").shape.height = 1.0
	player.get_node("Shape").position.y = 0.5
	await ticks(1)
	check(not sensor.sees(player), "its middle is at 0.5")
	var standing = rig.body("Spare", 0, 20).get_node("Shape")
	standing.reparent(player, false)
	await ticks(1)
	check(sensor.sees(player), "it has a tall shape too")
	standing.disabled = true
	await ticks(1)
	check(not sensor.sees(player), "which is switched off")
	player.scale *= 2
	await ticks(1)
	check(sensor.sees(player), "it has grown")


func test_a_hidden_target_is_heard_and_not_seen() -> void:
	for rig in Rig.both(stage):
		var sensor = rig.guard()
		var senses := []
		sensor.noticed.connect(func(_target, sense): senses.append(sense))
		var target = rig.player(5, 0).get_node("Target")
		target.hidden = true
		target.make_noise(4.9 * rig.unit)
		await ticks(1)
		check_equal(senses, [])
		target.make_noise(5.2 * rig.unit)
		await ticks(1)
		check_equal(senses, [Lurk.Sense.HEARING])
		check(not sensor.can_see and not sensor.has_last_seen, "hearing is not seeing")
		check_equal(sensor.target, target.get_parent())


func test_a_noise_with_no_maker_has_a_place_and_no_target() -> void:
	for rig in Rig.both(stage):
		var sensor = rig.guard()
		var told = rig.record(sensor)
		rig.world().make_noise(rig.at(-3, 1), 5 * rig.unit)
		await ticks(1)
		check_equal(told, ["noticed null"])
		check_equal(sensor.get_last_known_position(null), rig.at(-3, 1))
		check_equal(sensor.target, null)


func test_touch_is_felt_from_behind_only_when_asked_for() -> void:
	for rig in Rig.both(stage):
		var sensor = rig.guard()
		var senses := []
		sensor.noticed.connect(func(_target, sense): senses.append(sense))
		var player = rig.player(-0.79, 0)
		await ticks(1)
		check_equal(senses, [])
		sensor.senses = 7
		await ticks(1)
		check_equal(senses, [Lurk.Sense.TOUCH])
		check_equal(sensor.target, player)


func test_two_sensors_lose_a_target_only_when_both_do() -> void:
	for rig in Rig.both(stage):
		var front = rig.guard()
		var back = rig.sensor(front.get_parent())
		rig.turn(back, 180)
		var told = rig.record(front)
		var player = rig.player(5, 0)
		await ticks(1)
		player.position = rig.at(-5, 0)
		await ticks(1)
		check_equal(told, ["noticed Player"])
		check(back.sees(player) and not front.sees(player), "each answers for itself")
		front.get_parent().remove_child(back)
		await ticks(1)
		check_equal(told, ["noticed Player", "lost Player"])
		back.free()


func test_a_watched_body_is_the_only_one_seen() -> void:
	for rig in Rig.both(stage):
		var sensor = rig.guard()
		var told = rig.record(sensor)
		rig.player(3, 1, "Other")
		var player = rig.body("Player", 5, 0)
		sensor.only_target = player
		await ticks(1)
		check_equal(told, [])
		check("has no LurkTarget" in sensor.why(player), "why names what is missing")
		rig.add(player, rig.make("LurkTarget"))
		await ticks(1)
		check_equal(told, ["noticed Player"])
		player.free()
		await ticks(1)
		check_equal(told, ["noticed Player", "lost null", "forgotten null"])


func test_an_ally_is_never_the_target_and_a_change_of_team_is_a_signal() -> void:
	for rig in Rig.both(stage):
		var sensor = rig.guard()
		var attitudes := []
		sensor.attitude_changed.connect(func(_target, attitude): attitudes.append(attitude))
		var near = rig.player(3, 0, "Near")
		var far = rig.player(6, 1, "Far")
		await ticks(1)
		check_equal(sensor.target, near)
		near.get_node("Target").team = 1
		await ticks(1)
		check_equal(sensor.target, far)
		rig.world().set_attitude(1, 2, Lurk.Attitude.NEUTRAL)
		await ticks(1)
		check_equal(attitudes, [Lurk.Attitude.FRIENDLY, Lurk.Attitude.NEUTRAL])


func test_a_disguise_stands_over_the_team() -> void:
	for rig in Rig.both(stage):
		var sensor = rig.guard()
		var player = rig.player(5, 0)
		player.add_to_group("disguised")
		rig.world().classifier = func(observer, target, attitude):
			check_equal(observer, sensor.get_parent())
			return Lurk.Attitude.FRIENDLY if target.is_in_group("disguised") else attitude
		await ticks(1)
		check_equal(sensor.get_attitude(player), Lurk.Attitude.FRIENDLY)
		check_equal(sensor.target, null)
		player.remove_from_group("disguised")
		await ticks(1)
		check_equal(sensor.get_attitude(player), Lurk.Attitude.HOSTILE)
		rig.world().classifier = func(_observer, _target, _attitude): return "friendly"
		expect_error("must return a Lurk.Attitude")
		await ticks(1)
		rig.world().classifier = Callable()


func test_awareness_rises_at_its_stated_rate() -> void:
	for rig in Rig.both(stage):
		var sensor = rig.guard()
		sensor.awareness = rig.make("LurkAwareness")
		sensor.awareness.rise_time = 1.0
		sensor.awareness.far_share = 1.0
		var levels := []
		sensor.awareness_changed.connect(func(_target, level): levels.append(level))
		var player = rig.player(5, 0)
		await ticks(30)
		check_near(sensor.get_awareness(player), 0.5, 0.02)
		await ticks(32)
		check_equal(levels, [Lurk.AwarenessLevel.SUSPICIOUS, Lurk.AwarenessLevel.DETECTED])
		check_equal(sensor.get_awareness(), 1.0)


func test_a_blow_is_felt_and_can_kill() -> void:
	for rig in Rig.both(stage):
		var guard = rig.guard().get_parent()
		var player = rig.player(5, 0)
		var target = player.get_node("Target")
		target.full_health = 30
		var told := []
		target.damaged.connect(func(attacker, amount): told.append([attacker == guard, amount]))
		target.died.connect(func(attacker): told.append(attacker == null))
		rig.world().deal_damage(player, 20, guard)
		await ticks(1)
		target.hidden = true
		check_equal(target.health, 10.0)
		rig.world().deal_damage(player, 10)
		await ticks(1)
		check_equal(told, [[true, 20.0], [false, 10.0], true])
		target.reset()
		check_equal(target.health, 30.0)


func test_the_outline_is_global_and_stops_at_a_wall() -> void:
	for rig in Rig.both(stage):
		var sensor = rig.guard(10, 20)
		rig.wall(14.5, 20, 1, 40)
		await ticks(1)
		var outline = sensor.get_outline()
		check_near(outline[0].distance_to(rig.at(10, 20, 0.9)), 0.0, 1e-4)
		for point in outline.slice(1):
			check_near(point.x, 14 * rig.unit, 1e-2)


func test_darkness_hides_until_the_world_node_goes() -> void:
	for rig in Rig.both(stage):
		var sensor = rig.guard()
		var player = rig.player(5, 0)
		var world = rig.add(rig.level, rig.make("LurkWorld"))
		world.ambient = 0.05
		check_equal(rig.world(), world)
		await ticks(1)
		check("dark" in sensor.why(player) and not sensor.sees(player), "it is too dark")
		check_near(player.get_node("Target").get_light(), 0.05, 1e-6)
		world.free()
		await ticks(1)
		check(sensor.sees(player), "it is light again")


func test_check_names_an_eye_inside_a_wall() -> void:
	for rig in Rig.both(stage):
		rig.guard()
		rig.player(5, 0)
		var wall = rig.wall(20, 0)
		check_equal(rig.world().check(), PackedStringArray())
		wall.position = rig.at(0, 0)
		var lines = rig.world().check()
		check(lines.size() == 1 and "Guard" in lines[0] and "Wall" in lines[0], str(lines))
