extends "wall_case.gd"
## Walls follow the scene. Most tests look along the x axis, past the origin.

const LEFT := Vector2(-50, 4)
const RIGHT := Vector2(50, 4)
const WEST := Vector3(-9, 0.2, 0.3)
const EAST := Vector3(9, 0.2, 0.3)


func test_a_2d_body_is_followed_through_every_change() -> void:
	open(false)
	var body := add_box(Vector2.ZERO, Vector2(4, 20))
	_check_body(body, Vector2(0, 40), make_box(Vector2.ONE))
	_toggle(body, "rotation", PI / 2)
	_toggle(body, "skew", 1.5)
	_toggle(body.get_child(0), "shape", SeparationRayShape2D.new())
	body.free()
	check(_sees(), "freed")


func test_a_3d_body_is_followed_through_every_change() -> void:
	open(true)
	var body := add_box(Vector3.ZERO, Vector3(0.2, 1, 1))
	_check_body(body, Vector3(0, 4, 0), make_box(Vector3.ONE * 0.1))
	_toggle(body, "rotation", Vector3(0, PI / 2, 0))
	_toggle(body.get_child(0), "shape", SeparationRayShape3D.new())
	body.free()
	check(_sees(), "freed")


func test_collision_polygons_are_followed() -> void:
	for is_3d: bool in [false, true]:
		open(is_3d)
		var body := add(create("StaticBody", is_3d))
		var holder := add(create("CollisionPolygon", is_3d), {}, body)
		check(_sees(), "empty")
		holder.polygon = SQUARE
		_toggle(holder, "polygon", Transform2D(0, Vector2(0, 30)) * SQUARE)
		_toggle(holder, "disabled", true)
		if is_3d:
			_toggle(holder, "depth", 0.1)
		else:
			check(not is_clear(Vector2.ZERO, Vector2.ONE), "filled")
			holder.build_mode = CollisionPolygon2D.BUILD_SEGMENTS
			check(is_clear(Vector2.ZERO, Vector2.ONE), "hollow")


func test_shape_owners_of_a_script_are_followed() -> void:
	open(false)
	var body := add(StaticBody2D.new())
	check(_sees())
	var id: int = body.create_shape_owner(body)
	body.shape_owner_add_shape(id, make_box(Vector2(20, 20)))
	check(not _sees(), "added")
	body.shape_owner_set_disabled(id, true)
	check(_sees(), "disabled")
	body.shape_owner_set_disabled(id, false)
	check(not _sees(), "enabled")
	body.remove_shape_owner(id)
	check(_sees(), "removed")


func test_a_wall_of_no_size_blocks_nothing_until_it_grows() -> void:
	open(false)
	var layer := add_tile_layer()
	layer.collision_enabled = false
	layer.set_cell(Vector2i.ZERO, 0, Vector2i(FULL, 0))
	var body := add_box(Vector2.ZERO, Vector2(20, 20))
	_toggle(body, "transform", Transform2D(Vector2.ZERO, Vector2.ZERO, Vector2.ZERO))
	body.free()
	layer.collision_enabled = true
	_toggle(layer, "transform", Transform2D(Vector2.ZERO, Vector2.ZERO, Vector2.ZERO))


func test_a_height_map_has_holes() -> void:
	open(true)
	var shape := make(HeightMapShape3D.new(), {"map_width": 3, "map_depth": 3})
	shape.map_data = [NAN, 0, 0, 0, 0, 0, 0, 0, 0]
	add_body(shape, Vector3.ZERO)
	check(is_clear(Vector3(-0.8, 1, -0.8), Vector3(-0.8, -1, -0.8)))
	check(not is_clear(Vector3(-0.2, 1, -0.2), Vector3(-0.2, -1, -0.2)))


func test_pausing_disables_no_wall() -> void:
	open(false)
	var body := add_box(Vector2.ZERO, Vector2(20, 20))
	get_tree().paused = true
	check(not _sees(), "paused")
	body.process_mode = PROCESS_MODE_DISABLED
	get_tree().paused = false
	check(_sees(), "disabled while paused")
	body.disable_mode = CollisionObject2D.DISABLE_MODE_KEEP_ACTIVE
	check(not _sees(), "kept active")


func test_layer_n_is_bit_n_less_one() -> void:
	open(false)
	var body := add_box(Vector2.ZERO, Vector2(20, 20))
	for number: int in [1, 2, 17, 32]:
		body.collision_layer = 0
		body.set_collision_layer_value(number, true)
		check(not is_clear(LEFT, RIGHT, {"layers": 1 << (number - 1)}))
		check(is_clear(LEFT, RIGHT, {"layers": 0xFFFFFFFF ^ (1 << (number - 1))}))


func test_only_this_worlds_fixed_bodies_are_walls() -> void:
	open(false)
	for body: Node in [Area2D.new(), CharacterBody2D.new(), RigidBody2D.new()]:
		add_box(Vector2.ZERO, Vector2(20, 20), body)
	add_box(Vector3.ZERO, Vector3(20, 20, 20))
	var body := add_box(Vector2.ZERO, Vector2(20, 20), AnimatableBody2D.new())
	check(not _sees(), "animatable")
	body.reparent(add(SubViewport.new()))
	check(_sees(), "in another world")
	body.reparent(add(SubViewport.new(), {"world_2d": get_tree().root.world_2d}))
	check(not _sees(), "in a viewport of this world")


func test_a_body_may_be_freed_in_a_signal_and_before_it_is_read() -> void:
	open(false)
	add_box(Vector2.ZERO, Vector2(20, 20)).free()
	var body := add_box(Vector2.ZERO, Vector2(20, 20))
	check(not _sees())
	get_tree().physics_frame.connect(func() -> void: body.free(), CONNECT_ONE_SHOT)
	await ticks(1)
	check(_sees())
	check_equal(core.get_solids().size(), 0)


func test_more_bodies_than_a_physics_query_gives_are_all_walls() -> void:
	var shape := make_box(Vector2(4, 4))
	for index in 2500:
		add_body(shape, Vector2(index % 50, floori(index / 50.0)) * 10)
	open(false)
	refresh()
	var found := 0
	for body: Node2D in stage.get_children():
		var hit := core.cast_ray(body.position - Vector2(4, 0), body.position)
		found += int(walls.node_of(hit.solid) == body)
	check_equal(found, 2500)


func test_a_tile_layer_is_followed_through_every_change() -> void:
	open(false)
	var layer := add_tile_layer()
	layer.set_cell(Vector2i(-1, 0), 0, Vector2i(FULL, 0))
	_toggle(layer, "collision_enabled", false)
	_toggle(layer, "enabled", false)
	_toggle(layer, "position", Vector2(0, 30))
	_toggle(layer, "rotation", PI)
	_toggle(layer, "tile_set", null)
	await _check_cells(layer)
	layer.set_cell(Vector2i(-1, 0), 0, Vector2i(FLOOR, 0))
	check(_sees(), "a floor")
	add_outline(layer.tile_set.get_source(0), FLOOR, 1, SQUARE)
	await ticks(1)
	check(not is_clear(LEFT, RIGHT, {"layers": 4}), "the tile was given a polygon")
	layer.tile_set.set_physics_layer_collision_layer(1, 8)
	check(is_clear(LEFT, RIGHT, {"layers": 4}), "the physics layer was changed")
	layer.clear()
	check(_sees(), "cleared")


func test_a_cell_of_a_large_layer_changes_only_its_strip() -> void:
	open(false)
	var own := GDScript.new()
	own.source_code = "extends TileMapLayer"
	own.reload()
	for script: Script in [null, own]:
		var layer := add_tile_layer()
		layer.set_script(script)
		for index in 64 * 64:
			layer.set_cell(Vector2i(index % 64, 5 + (index >> 6)), 0, Vector2i(FULL, 0))
		await run(4)
		check(layer.get_script() != null, "a layer with no script is given one")
		layer.visible = false
		var before := core.get_solids()
		check_equal(before.size(), 64 * 4, "full tiles are merged")
		await _check_cells(layer)
		layer.erase_cell(Vector2i(20, 20))
		await ticks(1)
		check(is_clear(Vector2(325, 325), Vector2(330, 330)), "a hole")
		var after := core.get_solids()
		check_equal(Array(before).filter(func(id: int) -> bool: return id not in after).size(), 1)
		layer.clear()
		await run(1)
		check_equal(core.get_solids().size(), 0, "cleared")
		stage.remove_child(layer)
		refresh()
		check(layer.get_script() == script, "its script is as it was")
		layer.free()


func test_a_scene_tile_comes_as_a_node() -> void:
	open(false)
	var body := add_box(Vector2.ZERO, Vector2(16, 16))
	body.get_child(0).owner = body
	var scene := PackedScene.new()
	scene.pack(body)
	body.free()
	var layer := add_tile_layer()
	var scenes := TileSetScenesCollectionSource.new()
	var id := scenes.create_scene_tile(scene)
	layer.set_cell(Vector2i.ZERO, layer.tile_set.add_source(scenes), Vector2i.ZERO, id)
	await ticks(1)
	check(not _sees())


func test_seams_of_turned_tiles_do_not_leak() -> void:
	open(false)
	var layer := add_tile_layer()
	for x in range(10, 22):
		layer.set_cell(Vector2i(x, 0), 0, Vector2i(FULL, 0))
		layer.set_cell(Vector2i(x + 3, 1), 0, Vector2i(FULL, 0))
	var leaks := 0
	for turn in 200:
		layer.transform = Transform2D(turn * 0.37, Vector2(turn * 0.917, 13.1))
		refresh()
		for x in range(210, 345, 3):
			var from := layer.to_global(Vector2(x, 16))
			leaks += int(core.test_line(from, layer.to_global(Vector2(x + 2, 16))))
	check_equal(leaks, 0)


func test_seams_of_grid_cells_do_not_leak() -> void:
	open(true)
	var grid := add_grid(Vector3.ONE * 0.3)
	# It is short of its cell by a rounding error, as an imported mesh often is.
	grid.mesh_library.get_item_shapes(0)[0].size *= 0.999999
	for x in 40:
		grid.set_cell_item(Vector3i(x, 0, 0), 0, x % 24)
	var leaks := 0
	for turn in 12:
		grid.transform = Transform3D(Basis(Vector3(0.6, 0.8, 0), turn), Vector3(turn * 0.1, 0, 0))
		refresh()
		for _index in 400:
			var seam := Vector3(random.randi_range(1, 39), random.randf_range(0.1, 0.8), 0.5)
			var from := grid.to_global(seam * grid.cell_size)
			leaks += int(core.test_line(from, from + grid.basis.y * 0.01))
	check_equal(leaks, 0)


func test_a_grid_map_is_followed_through_every_change() -> void:
	open(true)
	var grid := add_grid()
	grid.set_cell_item(Vector3i(-2, 0, 0), 0)
	grid.set_cell_item(Vector3i(0, -5, 0), 0)
	_toggle(grid, "collision_layer", 0)
	_toggle(grid, "position", Vector3(0, 3, 0))
	_toggle(grid, "cell_scale", 0.5)
	_toggle(grid, "cell_size", Vector3(2, 4, 2))
	_toggle(grid, "mesh_library", null)
	_toggle(grid.mesh_library.get_item_shapes(0)[0], "size", Vector3.ONE)
	grid.set_cell_item(Vector3i(-2, 0, 0), GridMap.INVALID_CELL_ITEM)
	check(_sees(), "erased")
	grid.set_cell_item(Vector3i(1, 0, 0), 0)
	check(not _sees(), "set")
	grid.mesh_library.set_item_shapes(0, [])
	check(_sees(), "the item has no shape")


func test_csg_blocks_in_its_first_frame_and_is_followed() -> void:
	open(true)
	var box := add(CSGBox3D.new(), {"use_collision": true})
	_toggle(box, "use_collision", false)
	_toggle(box, "collision_layer", 0)
	_toggle(box, "position", Vector3(0, 3, 0))
	await ticks(1)
	var cut := {"size": Vector3(2, 0.8, 0.8), "operation": CSGShape3D.OPERATION_SUBTRACTION}
	var hole := add(CSGBox3D.new(), cut, box)
	await ticks(1)
	check(_sees(), "a hole was cut")
	hole.free()
	await ticks(1)
	check(not _sees(), "the hole was freed")


func test_a_hull_of_very_many_points_blocks() -> void:
	open(true)
	var points := []
	for _index in 1100:
		points.append(Vector3(random.randfn(), random.randfn(), random.randfn()).normalized())
	add_body(make(ConvexPolygonShape3D.new(), {"points": points}), Vector3.ZERO)
	check(not _sees())
	check(not is_clear(Vector3.ZERO, Vector3(0.1, 0, 0)), "it is filled")
	check(is_clear(Vector3(-2, 0.8, 0.8), Vector3(2, 0.8, 0.8)))


func _sees() -> bool:
	return is_clear(WEST, EAST) if walls.ledger.is_3d else is_clear(LEFT, RIGHT)


## The value must clear the line, and the old value must block it again.
func _toggle(object: Object, property: String, value: Variant) -> void:
	var old: Variant = object.get(property)
	check(not _sees(), "before " + property)
	object.set(property, value)
	check(_sees(), "with another " + property)
	object.set(property, old)
	check(not _sees(), "after " + property)


func _check_body(body: Node, aside: Variant, small: Resource) -> void:
	var holder := body.get_child(0)
	refresh()
	var solids := core.get_solids()
	_toggle(body, "position", aside)
	_toggle(body, "collision_layer", 0)
	_toggle(body, "process_mode", PROCESS_MODE_DISABLED)
	_toggle(stage, "process_mode", PROCESS_MODE_DISABLED)
	check_equal(core.get_solids(), solids, "none of those makes a new solid")
	_toggle(body, "scale", body.scale * 0.1)
	_toggle(holder, "position", aside)
	_toggle(holder, "disabled", true)
	_toggle(holder, "shape", small)
	_toggle(holder, "shape", null)
	_toggle(holder.shape, "size", small.size)
	body.remove_child(holder)
	check(_sees(), "without its shape")
	body.add_child(holder)
	body.reparent(add(create("Node", aside is Vector3)))
	_toggle(body.get_parent(), "position", aside)


func _check_cells(layer: TileMapLayer) -> void:
	var cell := Vector2i(-1, 0)
	layer.set_cell(cell, 0, Vector2i(WEDGE, 0))
	await ticks(1)
	check(not _sees(), "set")
	layer.set_cell(cell, 0, Vector2i(WEDGE, 0), TileSetAtlasSource.TRANSFORM_FLIP_V)
	await ticks(1)
	check(_sees(), "flipped")
	layer.set_cell(cell, 0, Vector2i(FULL, 0))
	await ticks(1)
	check(not _sees(), "swapped")
	layer.erase_cell(cell)
	await ticks(1)
	check(_sees(), "erased")
