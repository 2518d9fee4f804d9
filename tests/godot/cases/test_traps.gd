extends "res://tests/case.gd"
## The mistakes of hand-written sight. Each test runs in 2D and 3D, with Lurk's rays and Godot's.

const Rig = preload("res://tests/rig.gd")


class Mover:
	extends Node
	var action: Callable

	func _physics_process(_delta: float) -> void:
		if action:
			action.call()
			action = Callable()


func each_way(test: Callable) -> void:
	for way in 4:
		var rig := Rig.new(stage, way % 2 == 1)
		rig.add(rig.level, rig.make("LurkWorld")).physics_rays = way >= 2
		await test.call(rig)
		rig.level.free()


func test_a_turned_enemy_far_from_the_origin_sees_as_one_at_it() -> void:
	await each_way(
		func(rig):
			var sensor = rig.guard(30000, -20000)
			rig.turn(sensor.get_parent(), 90)
			var player = rig.player(30000, -19992)
			var wall = rig.wall(30000, -19996, 4, 1)
			await ticks(2)
			check(not sensor.sees(player), "the wall is in the way")
			wall.position += rig.at(2.25, 0)
			await ticks(2)
			check(sensor.sees(player), "its end is a quarter of a metre aside")
			check_near(sensor.distance, 8 * rig.unit, 0.01)
			check_near(sensor.last_seen_position.distance_to(player.position), 0.0, 0.01)
	)


func test_a_nested_sensor_looks_from_its_own_place_and_past_its_own_body() -> void:
	await each_way(
		func(rig):
			var guard = rig.body("Guard", 0, 0)
			var shield = rig.wall(1, 0, 0.2, 8, "AnimatableBody")
			shield.sync_to_physics = false
			shield.reparent(guard)
			var head = rig.add(rig.add(guard, rig.make("Node")), rig.make("Node"))
			head.scale *= 0.5
			var sensor = rig.sensor(head)
			sensor.global_position = rig.at(0, 0, 0.9)
			var player = rig.player(8, 0)
			await ticks(2)
			check(sensor.sees(player), sensor.why(player))
			check_equal(sensor.why(player).left(17), "Guard sees Player")
			rig.wall(4, 0, 1, 1)
			await ticks(2)
			check(not sensor.sees(player), "a wall that is not its own")
			head.global_position = rig.at(0, 3)
			await ticks(1)
			check(sensor.sees(player), "it leans out")
			rig.turn(head, 90)
			await ticks(1)
			check(not sensor.sees(player), "it turns its head")
	)


func test_a_turret_sees_out_of_itself_but_a_camera_not_through_its_wall() -> void:
	await each_way(
		func(rig):
			var turret = rig.sensor(rig.body("Turret", 0, -6, "StaticBody"))
			var camera = rig.sensor(rig.wall(1, 0))
			camera.global_position = rig.at(0, 0, 0.9)
			rig.turn(camera, 0)
			var player = rig.player(8, -1)
			await ticks(2)
			check(turret.sees(player), turret.why(player))
			check("blocked by" in camera.why(player), camera.why(player))
	)


func test_a_step_sees_what_moved_in_the_same_frame() -> void:
	for rig in Rig.both(stage):
		var sensor = rig.guard()
		var player = rig.player(-8, 0)
		var wall = rig.wall(4, 10)
		var mover = rig.add(rig.level, Mover.new())
		mover.process_physics_priority = 1000000
		await ticks(1)
		mover.action = func(): player.position = rig.at(8, 0)
		await ticks(1)
		check(sensor.sees(player), "moved by the last node to run")
		mover.action = func(): wall.set_deferred("position", rig.at(4, 0))
		await ticks(1)
		check(not sensor.sees(player), "moved by a deferred call")
		wall.position = rig.at(4, 10)
		check_equal(sensor.why(player).left(17), "Guard sees Player")


func test_the_editors_layer_is_the_masks_and_the_target_need_not_be_in_it() -> void:
	await each_way(
		func(rig):
			var sensor = rig.guard()
			var player = rig.player(8, 0)
			player.collision_layer = 1 << 9
			var wall = rig.wall(4, 0)
			wall.collision_layer = 0
			for layer in [1, 3, 32]:
				wall.set_collision_layer_value(layer, true)
				rig.world().blocking_layers = 1 << (layer - 1)
				await ticks(2)
				check(not sensor.sees(player), "layer %d blocks" % layer)
				wall.set_collision_layer_value(layer, false)
				wall.set_collision_layer_value(2, true)
				await ticks(2)
				check(sensor.sees(player), "layer 2 does not")
	)


func test_a_player_that_is_only_an_area_or_a_node_is_seen_and_areas_hide_nothing() -> void:
	await each_way(
		func(rig):
			var sensor = rig.guard()
			rig.wall(4, 0, 1, 8, "Area")
			var area = rig.player(8, 1, "Area", "Area")
			var bare = rig.player(8, -1, "Bare", "Node")
			var post = rig.player(8, 3, "Post", "StaticBody")
			await ticks(2)
			for player in [area, bare, post]:
				check(sensor.sees(player), sensor.why(player))
	)


func test_questions_may_be_asked_outside_the_physics_callback() -> void:
	await each_way(
		func(rig):
			var sensor = rig.guard()
			var player = rig.player(8, 0)
			sensor.only_target = player
			rig.wall(4, 0)
			await ticks(2)
			await get_tree().process_frame
			check(not Engine.is_in_physics_frame(), "this is no physics frame")
			check("blocked by" in sensor.why(player), sensor.why(player))
			check(not sensor.has_line_of_sight, "the wall")
			check(not rig.world().test_line(rig.at(2, 0), rig.at(6, 0)), "through it")
			check(rig.world().test_line(rig.at(2, 3), rig.at(6, 3)), "past it")
	)


func test_an_eye_inside_a_wall_sees_nothing() -> void:
	await each_way(
		func(rig):
			var sensor = rig.guard()
			var player = rig.player(8, 0)
			rig.wall(0, 0)
			await ticks(2)
			check(not sensor.sees(player), "no leak")
	)


func test_only_physics_rays_are_stopped_by_a_character() -> void:
	await each_way(
		func(rig):
			var sensor = rig.guard()
			var player = rig.player(8, 0)
			rig.body("Bystander", 4, 0)
			await ticks(2)
			check_equal(sensor.sees(player), not rig.world().physics_rays)
	)


func test_a_target_may_arrive_after_the_sensor_is_ready() -> void:
	await each_way(
		func(rig):
			var sensor = rig.guard()
			var told = rig.record(sensor)
			check(not sensor.can_see and sensor.target == null, "nobody yet")
			check("null" in sensor.why(null), sensor.why(null))
			await ticks(3)
			rig.player(5, 0)
			await ticks(1)
			check_equal(told, ["noticed Player"])
	)
