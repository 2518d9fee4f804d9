extends "res://tests/case.gd"
## The ways in which games spawn, resize and swap things. Each test runs in 2D and then in 3D.

const Rig = preload("res://tests/rig.gd")
const Yard = preload("yard.gd")


func test_an_enemy_that_is_asked_before_it_is_placed_starts_where_it_is_placed() -> void:
	for is_3d in [false, true]:
		var yard := Yard.new(stage, is_3d)
		var stander = yard.enemy("Guard", 0, 5)
		var walker = yard.enemy("Guard", 0, 0)
		walker.patrol = yard.path([Vector2(0, 0), Vector2(2, 0)])
		walker.patrol.reparent(walker.get_parent())
		check_equal(walker.health, 100.0)
		walker.get_parent().position = yard.at(-10, -10)
		yard.aim(stander.get_parent(), Vector2.DOWN)
		await ticks(200)
		check_near(yard.where(walker.get_parent()), Vector2(-9, -10), 1.1)
		check_near(stander.facing, yard.at(0, 1).normalized(), 1e-4)
		yard.close()


func test_an_enemy_that_grows_as_it_appears_gets_round_a_wall() -> void:
	for is_3d in [false, true]:
		var yard := Yard.new(stage, is_3d)
		yard.wall(3, 0, 1, 6)
		var brain = yard.enemy("Guard", 0, 0)
		var body = brain.get_parent()
		body.create_tween().tween_property(body, "scale", body.scale, 0.3)
		body.scale *= 0.05
		await ticks(60)
		brain.go_to(yard.at(6, 0))
		var nearest := INF
		for tick in 400:
			await ticks(1)
			nearest = minf(nearest, yard.where(body).distance_to(Vector2(6, 0)))
		check_near(nearest, 0.0, 0.1)
		check_near(brain._part.actor.figure.radius, Yard.RADIUS * yard.unit, 1e-3)
		yard.close()


func test_a_level_that_replaces_a_queued_one_keeps_its_own_settings() -> void:
	for is_3d in [false, true]:
		for wait in [0, 2]:
			var old := Rig.new(get_tree().root, is_3d)
			old.guard()
			old.world().physics_rays = true
			old.world().check()
			await ticks(wait)
			old.level.queue_free()
			var next := Rig.new(get_tree().root, is_3d)
			var sensor = next.guard()
			var player = next.player(5, 0)
			next.world().ambient = 0.25
			next.body("Bystander", 2, 0)
			await ticks(3)
			check_near(player.get_node("Target").get_light(), 0.25, 1e-6)
			check(not "blocked" in sensor.why(player), "the old level's rays are gone")
			next.level.free()


func test_a_lasting_world_holds_again_when_a_levels_own_goes() -> void:
	for rig in Rig.both(stage):
		var target = rig.player(5, 0).get_node("Target")
		var lasting = rig.world()
		lasting.ambient = 0.25
		await ticks(1)
		var own = rig.add(rig.level, rig.make("LurkWorld"))
		check_equal(target.get_light(), 1.0)
		own.free()
		check_equal(rig.world(), lasting)
		check_equal(target.get_light(), 0.25)
		lasting.free()


func test_physics_rays_reach_a_target_on_a_head_and_name_what_blocks_them() -> void:
	for rig in Rig.both(stage):
		var sensor = rig.guard()
		var head = rig.add(rig.body("Player", 5, 0), rig.make("Node"), "Head")
		rig.add(head, rig.make("LurkTarget"))
		rig.add(rig.level, rig.make("LurkWorld")).physics_rays = true
		await ticks(2)
		check(sensor.sees(head), sensor.why(head))
		rig.body("Bystander", 2, 0)
		await ticks(2)
		check_equal(sensor.why(head), "Guard does not see Head: blocked by Bystander")


func test_setting_a_read_only_property_is_an_error() -> void:
	for is_3d in [false, true]:
		var yard := Yard.new(stage, is_3d)
		var brain = yard.enemy("Patroller", 0, 0)
		var sensor = yard.make("Sensor")
		brain.get_parent().add_child(sensor)
		var player = yard.player(5, 0)
		await ticks(2)
		var read_only := {
			brain: "health is_dead velocity target target_position",
			sensor: "target can_see has_line_of_sight distance has_last_seen last_seen_position",
			player.get_node("Target"): "health is_dead",
		}
		for node in read_only:
			for property in read_only[node].split(" "):
				expect_error("%s of %s is read-only" % [property, node.name])
				node.set(property, node.get(property))
		brain.target.visible = false
		check(not player.visible, "what a property gives may be changed")
		yard.close()


func test_brains_and_targets_answer_the_same_calls() -> void:
	for is_3d in [false, true]:
		var yard := Yard.new(stage, is_3d)
		var brain = yard.enemy("Patroller", 0, 0)
		var player = yard.player(5, 0, {"full_health": 10})
		var target = player.get_node("Target")
		var listener = yard.make("Sensor", {"senses": 2, "team": 2})
		player.add_child(listener)
		check(not brain.sees(player), "it has not looked yet")
		check(not brain.get_last_known_position(player).is_finite(), "it knows of nobody")
		brain.make_noise(8 * yard.unit)
		await ticks(1)
		check(brain.sees(player), "it sees")
		check_near(yard.flat(brain.get_last_known_position(player)), Vector2(5, 0), 1e-4)
		check_equal(listener.target, brain.get_parent())
		check(not brain.is_watched(), "there is no view")
		yard.look(yard.view(player), Vector2.LEFT)
		check(brain.is_watched(), "the view shows it")
		yard.world().ambient = 0.5
		check_equal(brain.get_light(), 0.5)
		check_equal(yard.world().get_attitude(1, 2), Lurk.Attitude.HOSTILE)
		yard.world().set_attitude(1, 2, Lurk.Attitude.NEUTRAL)
		check_equal(yard.world().get_attitude(1, 2), Lurk.Attitude.NEUTRAL)
		for left in [4.0, 0.0]:
			target.take_damage(6, brain.get_parent())
			await ticks(1)
			check_equal([target.health, target.is_dead], [left, left == 0.0])
		yard.close()


func test_why_names_a_freed_watched_body_and_refused_settings() -> void:
	for rig in Rig.both(stage):
		var sensor = rig.guard()
		var player = rig.player(5, 0)
		sensor.only_target = rig.player(6, 0, "First")
		await ticks(1)
		sensor.only_target.free()
		check("only_target, which has been freed" in sensor.why(player), sensor.why(player))
		var blind = rig.guard(0, 2, "Blind")
		blind.sight = rig.make("LurkSight")
		blind.sight.fov = 0
		expect_error("fov is 0")
		check("sight's settings were refused" in blind.why(player), "the sensor's")
		var odd = rig.player(4, 0, "Odd")
		odd.get_node("Target").team = -1
		expect_error("team is -1")
		check("body's settings were refused" in sensor.why(odd), "the target's")
