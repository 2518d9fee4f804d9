extends "wall_case.gd"
## LurkWall, actors' own walls, and saves.

const LEFT := Vector2(-50, 0)
const RIGHT := Vector2(50, 0)
const MOVEMENT := {"blocks": LurkCore.BLOCKS_MOVEMENT}


func test_glass_blocks_movement_and_not_sight() -> void:
	open(false)
	var body := add_box(Vector2.ZERO, Vector2(20, 20))
	var wall := add(LurkWall.new(), {"blocks": LurkWall.Blocks.MOVEMENT, "transmission": 0.5}, body)
	check(is_clear(LEFT, RIGHT))
	check(not is_clear(LEFT, RIGHT, MOVEMENT))
	check_equal(core.get_solid(core.get_solids()[0]).transmission, 0.5)
	wall.blocks = LurkWall.Blocks.SIGHT
	check(not is_clear(LEFT, RIGHT) and is_clear(LEFT, RIGHT, MOVEMENT), "a curtain")
	wall.free()
	check(not is_clear(LEFT, RIGHT, MOVEMENT), "a plain wall again")


func test_a_lurk_wall_makes_any_body_or_area_a_wall() -> void:
	open(false)
	for body: Node in [RigidBody2D.new(), CharacterBody2D.new(), Area2D.new()]:
		var wall := add(LurkWall.new(), {}, add_box(Vector2.ZERO, Vector2(20, 20), body))
		check(not is_clear(LEFT, RIGHT))
		wall.free()
		check(is_clear(LEFT, RIGHT))


func test_walls_stop_blocking_sight_while_physics_casts_the_rays() -> void:
	open(false)
	add_box(Vector2.ZERO, Vector2(20, 20))
	refresh()
	walls.set_blocks_sight(false)
	add_box(Vector2(30, 0), Vector2(20, 20))
	check(is_clear(LEFT, RIGHT) and not is_clear(LEFT, RIGHT, MOVEMENT))
	walls.set_blocks_sight(true)
	check(not is_clear(LEFT, Vector2(15, 0)) and not is_clear(Vector2(15, 0), RIGHT))


func test_a_turret_sees_out_of_itself_and_still_blocks_others() -> void:
	open(false)
	var turret := add_box(Vector2.ZERO, Vector2(20, 20))
	add(CollisionShape2D.new(), {"shape": make_box(Vector2(4, 20)), "position": LEFT / 2}, turret)
	var actor := _add_actor(turret, Vector2.ZERO)
	check(is_clear(Vector2.ZERO, RIGHT, {"looker": actor}))
	check(not is_clear(Vector2.ZERO, LEFT, {"looker": actor}), "its other shape is a wall")
	check(not is_clear(Vector2(-15, 0), RIGHT))
	check(not is_clear(Vector2(-15, 0), RIGHT, MOVEMENT.merged({"looker": actor})))
	turret.position.y = 100
	check(is_clear(Vector2(0, 100), Vector2(50, 100), {"looker": actor}), "moved")
	walls.remove_actor(actor)
	core.remove_actor(actor)
	check(not is_clear(Vector2(-15, 100), Vector2(50, 100)), "it outlasts its actor")


func test_a_camera_on_a_wall_does_not_see_through_it() -> void:
	open(true)
	var camera := add(Node3D.new(), {}, add_box(Vector3.ZERO, Vector3.ONE))
	for x: float in [0.6, 0.5]:
		var actor := _add_actor(camera, Vector3(x, 0, 0))
		check(not is_clear(Vector3(x, 0, 0), Vector3(-5, 0, 0), {"looker": actor}))


func test_a_csg_turret_sees_out_but_a_guard_in_a_csg_room_does_not() -> void:
	open(true)
	var box := add(CSGBox3D.new(), {"use_collision": true, "size": Vector3.ONE * 4})
	var room := {"size": Vector3.ONE * 2, "operation": CSGShape3D.OPERATION_SUBTRACTION}
	add(CSGBox3D.new(), room, box)
	for x: float in [0.0, 1.5]:
		var actor := _add_actor(add(Node3D.new(), {}, box), Vector3(x, 0, 0))
		check_equal(is_clear(Vector3(x, 0, 0), Vector3(9, 0, 0), {"looker": actor}), x > 0)


func test_a_shield_beneath_a_character_is_its_own() -> void:
	open(false)
	var knight := add(CharacterBody2D.new())
	var actor := _add_actor(knight, Vector2.ZERO)
	var shield := add_box(Vector2(20, 0), Vector2(4, 20))
	shield.reparent(knight)
	check(is_clear(Vector2.ZERO, RIGHT, {"looker": actor}))
	check(not is_clear(Vector2.ZERO, RIGHT))
	knight.free()
	walls.remove_actor(actor)
	core.remove_actor(actor)
	check(is_clear(Vector2.ZERO, RIGHT))


func test_a_restore_leaves_the_walls_as_the_scene_has_them() -> void:
	open(false)
	var turret := add_box(Vector2(0, 200), Vector2(20, 20))
	var actor := _add_actor(turret, turret.position)
	var gone := add_box(Vector2.ZERO, Vector2(20, 20))
	var moved := add_box(Vector2(0, 300), Vector2(20, 20))
	walls.before_save()
	var bytes := core.save_snapshot(PackedByteArray())
	gone.free()
	moved.position.y = 400
	for y: int in [500, 600, 700, 800]:
		add_box(Vector2(0, y), Vector2(20, 20))
	walls.before_restore()
	check(core.restore_snapshot(bytes, false))
	walls.after_restore()
	walls.set_actor(actor, turret, [turret.position])
	for y in range(0, 900, 100):
		check_equal(is_clear(Vector2(-50, y), Vector2(50, y)), y in [0, 100, 300], str(y))
	check(is_clear(turret.position, Vector2(50, 200), {"looker": actor}))
	check_equal(core.get_solids().size(), 7)
	for child in stage.get_children():
		child.free()
	refresh()
	check_equal(core.get_solids().size(), 0, "every id still names its solid")


func test_an_unchanged_level_restores_strictly() -> void:
	open(false)
	var turret := add_box(Vector2.ZERO, Vector2(20, 20))
	add_box(Vector2(0, 300), Vector2(20, 20))
	_add_actor(turret, Vector2.ZERO)
	walls.before_save()
	var bytes := core.save_snapshot(PackedByteArray())
	walls.before_restore()
	check(core.restore_snapshot(bytes, true))


func _add_actor(body: Node, point: Variant) -> int:
	var actor := core.add_actor({"position": point})
	walls.set_actor(actor, body, [point])
	return actor
