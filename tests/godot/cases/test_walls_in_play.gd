extends "wall_case.gd"
## Walls and navigation as a game meets them, through the public nodes.

const Rig = preload("res://tests/rig.gd")


func test_a_cell_of_a_large_layer_set_in_a_frame_blocks_in_its_step() -> void:
	var rig := Rig.new(stage, false)
	var layer := add_tile_layer()
	for index in 64 * 64:
		layer.set_cell(Vector2i(index % 64, 9 + (index >> 6)), 0, Vector2i(FULL, 0))
	var sensor: Node = rig.guard(0, 0.25)
	rig.player(5, 0.25)
	await ticks(6)
	check(sensor.has_line_of_sight)
	await get_tree().physics_frame
	for y in range(-3, 4):
		layer.set_cell(Vector2i(4, y), 0, Vector2i(FULL, 0))
	await get_tree().process_frame
	check(not sensor.has_line_of_sight)


func test_a_turret_sees_out_before_and_after_a_restore() -> void:
	for rig: Rig in Rig.both(stage):
		var sensor: Node = rig.sensor(rig.wall(0, 0, 1, 1))
		rig.turn(sensor, 0)
		rig.player(5, 0)
		await ticks(2)
		check(sensor.can_see)
		var bytes: PackedByteArray = rig.world().save()
		var wall: Node = rig.wall(3, 0)
		await ticks(2)
		check_equal(rig.world().restore(bytes), OK)
		await ticks(2)
		check(not sensor.has_line_of_sight, "the new wall stays")
		wall.free()
		await ticks(2)
		check(sensor.can_see)
		check(not rig.world().test_line(rig.at(-2, 0, 1), rig.at(2, 0, 1)))


func test_a_guard_walks_through_a_door_that_the_game_opens() -> void:
	for rig: Rig in Rig.both(stage):
		if rig.is_3d:
			add_box(Vector3(0, -0.5, 0), Vector3(16, 1, 10))
		rig.wall(0, -31, 0.5, 60)
		rig.wall(0, 31, 0.5, 60)
		var leaf: Node = rig.wall(0, 0, 0.2, 2)
		var door := add(LurkWall.new(), {"door": true}, leaf)
		var openers := []
		door.opened.connect(openers.append)
		door.opened.connect(func(_by: Node) -> void: leaf.get_child(0).disabled = true)
		var body: Node = rig.body("Guard", -3, 2)
		if not rig.is_3d:
			body.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
		var kind: Object = make(rig.make("LurkEnemy"), {"opens": 1})
		var brain := add(rig.make("LurkBrain"), {"kind": kind}, body)
		add(LurkState.new(), {"name": "Walk"}, brain)
		await ticks(1)
		brain.go_to(rig.at(3, 2))
		await ticks(400)
		check_equal(openers, [body])
		check_near(body.position, rig.at(3, 2), 0.5 * rig.unit)
