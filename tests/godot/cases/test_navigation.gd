extends "wall_case.gd"
## Navmeshes from bakes, regions, tiles and grid cells.

const WEST := Vector2(-100, 0)
const EAST := Vector2(100, 0)
const WEST_3D := Vector3(-4, 0, 0)
const EAST_3D := Vector3(4, 0, 0)
const REBAKE_FRAMES := Navigation.QUIET_FRAMES + Navigation.Rebake.FRAMES + 2


func test_a_2d_bake_leads_round_a_wall_as_it_moves() -> void:
	open(false)
	var wall := add_box(Vector2.ZERO, Vector2(20, 200))
	refresh()
	check_equal(navigation.navmesh_for(0), 0, "nothing is baked until it is wanted")
	check_near(_length(WEST, EAST, 0), 2 * Vector2(90, 100).length() + 20, 0.1)
	check(_length(WEST, EAST, 10) > _length(WEST, EAST, 0) + 14, "a body keeps its radius")
	var navmesh := navigation.navmesh_for(10)
	wall.position.y = 111
	check_near(_length(WEST, EAST, 10), 200, 0.01)
	check_equal(navigation.navmesh_for(10), navmesh, "it is only cut afresh")


func test_the_box_grows_only_for_a_place_near_its_edge() -> void:
	open(false)
	places = [WEST, EAST]
	check_near(_length(WEST, EAST, 10), 200, 0.01)
	var navmesh := navigation.navmesh_for(10)
	places.append_array([Vector2(900, -900), Vector2(1e8, 0)])
	await run(Navigation.CHECK_FRAMES)
	check_equal(navigation.navmesh_for(10), navmesh)
	places.append(Vector2(50000, 0))
	await run(Navigation.CHECK_FRAMES)
	check_near(_length(WEST, Vector2(50000, 0), 10), 50100, 0.1)


func test_a_world_boundary_bounds_a_2d_bake() -> void:
	open(false)
	add_body(WorldBoundaryShape2D.new(), Vector2(0, 50))
	add_box(Vector2(0, -30), Vector2(20, 160))
	check_near(_length(WEST, EAST, 0), 2 * Vector2(90, 110).length() + 20, 0.1)


func test_2d_regions_are_welded_and_followed() -> void:
	open(false)
	_add_region(Rect2(-120, -30, 120, 60))
	var east := _add_region(Rect2(0, -20, 120, 40))
	east.position.x = 0.5
	check_near(_length(WEST, EAST, 8), 200, 0.01)
	east.enabled = false
	check_equal(_length(WEST, EAST, 8), INF, "disabled")
	make(east, {"enabled": true, "position": Vector2(9, 0)})
	check_equal(_length(WEST, EAST, 8), INF, "moved away")
	var link := add(NavigationLink2D.new(), {"start_position": Vector2(-10, 0)})
	make(link, {"end_position": Vector2(20, 0), "bidirectional": false})
	check_near(_length(WEST, EAST, 8), 200, 0.01, "linked")
	check_equal(_length(EAST, WEST, 8), INF, "one way")
	link.free()
	check_equal(_length(WEST, EAST, 8), INF, "unlinked")
	east.navigation_polygon = _make_polygon(Rect2(-40, -20, 160, 40))
	check_near(_length(WEST, EAST, 8), 200, 0.01, "overlapping")
	for region in stage.get_children():
		region.free()
	places = [WEST]
	check_near(_length(WEST, Vector2(-100, 500), 8), 500, 0.01, "baked once they have gone")


func test_a_region_that_is_baked_again_is_read_again() -> void:
	open(false)
	var region := add(NavigationRegion2D.new(), {"navigation_polygon": NavigationPolygon.new()})
	for width: float in [15.0, 5.0]:
		region.navigation_polygon.clear_outlines()
		region.navigation_polygon.add_outline(Transform2D().scaled(Vector2(width, 5)) * SQUARE)
		region.bake_navigation_polygon(false)
		await ticks(1)
		check_equal(is_finite(_length(Vector2.ZERO, EAST, 8)), width > 10)


func test_dear_regions_and_mud_are_walked_round() -> void:
	open(false)
	for box: Rect2 in [Rect2(-120, -60, 90, 90), Rect2(30, -60, 90, 90), Rect2(-30, -60, 60, 30)]:
		_add_region(box)
	var middle := _add_region(Rect2(-30, -30, 60, 60))
	var round_about := 2 * Vector2(70, 30).length() + 60
	check_near(_length(WEST, EAST, 0), 200, 0.01)
	middle.travel_cost = 5
	check_near(_length(WEST, EAST, 0), round_about, 0.5)
	middle.travel_cost = 1
	var mud := add_box(Vector2.ZERO, Vector2(60, 60), Area2D.new())
	add(LurkWall.new(), {"blocks": 0, "cost": 5}, mud)
	check_near(_length(WEST, EAST, 0), round_about, 0.5)


func test_tiles_give_ground_and_bodies_keep_their_radius_from_walls() -> void:
	open(false)
	var layer := add_tile_layer()
	layer.tile_set.add_navigation_layer()
	var atlas: TileSetAtlasSource = layer.tile_set.get_source(0)
	var data := atlas.get_tile_data(Vector2i(FLOOR, 0), 0)
	data.set_navigation_polygon(0, _make_polygon(Rect2(-8, -8, 16, 16)))
	for x in range(-8, 8):
		for y in range(-2, 3):
			layer.set_cell(Vector2i(x, y), 0, Vector2i(FULL if x == 0 and y != 0 else FLOOR, 0))
	var shift := Vector2(0, 8)
	check_near(_length(WEST + shift, EAST + shift, 7), 200, 0.01)
	check_equal(_length(WEST + shift, EAST + shift, 9), INF, "too wide for the gap")
	layer.erase_cell(Vector2i.ZERO)
	check_equal(_length(WEST + shift, EAST + shift, 7), INF, "erased")
	data.set_navigation_polygon(0, _make_polygon(Rect2(-8, -8, 16, 6)))
	for x in range(-8, 8):
		layer.set_cell(Vector2i(x, 0), 0, Vector2i(FLOOR, 0), TileSetAtlasSource.TRANSFORM_FLIP_V)
	await ticks(1)
	check_near(_length(Vector2(-100, 13), Vector2(100, 13), 1), 200, 0.01, "flipped")


func test_a_door_is_opened_once_and_blocks_sight_until_it_moves() -> void:
	open(false)
	_add_region(Rect2(-120, -30, 240, 60))
	var body := add_box(Vector2.ZERO, Vector2(8, 80))
	var door := add(LurkWall.new(), {"door": true}, body)
	var openers := []
	door.opened.connect(openers.append)
	check_equal(_length(WEST, EAST, 8), INF)
	var actor := core.add_actor({"position": Vector2(-40, 0), "radius": 8, "speed": 120})
	core.set_movement(actor, {"opens": 1})
	core.go_to(actor, EAST, 0)
	for _tick in 45:
		await run(1)
		core.step(1.0 / 60)
		var keys := core.get_event_keys()
		if keys and keys[0] == LurkCore.EVENT_OPENED:
			walls.take_opening(keys[2], stage)
	check_equal(openers, [stage])
	check(not is_clear(WEST, EAST))
	check_near(_length(WEST, EAST, 8), 200, 0.01)
	await run(60)
	check_equal(_length(WEST, EAST, 8), INF, "the game left it shut")
	body.position.y = 100
	check_near(_length(WEST, EAST, 8), 200, 0.01)


func test_a_3d_bake_lies_on_the_floor_and_follows_walls() -> void:
	open(true)
	add_box(Vector3(0, -0.5, 0), Vector3(20, 1, 20))
	var wall := add_box(Vector3(0, 1.5, 0), Vector3(2, 3, 8))
	var round_about := 2 * Vector2(3, 4.4).length() + 2.3
	check_near(_length(WEST_3D, EAST_3D, 0.4), round_about, 0.5)
	for point: Vector3 in core.find_path(navigation.navmesh_for(0.4), WEST_3D, EAST_3D).points:
		check_near(point.y, 0, 0.001)
	var nearest: Vector3 = core.find_walkable(navigation.navmesh_for(0.4), Vector3.ZERO)
	check(nearest.length() > 1.3, "there is no ground inside the wall")
	wall.free()
	await run(REBAKE_FRAMES)
	check_near(_length(WEST_3D, EAST_3D, 0.4), 8, 0.01)
	var navmesh := navigation.navmesh_for(0.4)
	var gate := add_box(Vector3(0, 1.5, 0), Vector3(2, 3, 8), AnimatableBody3D.new())
	check_near(_length(WEST_3D, EAST_3D, 0.4), round_about, 0.5)
	make(gate, {"sync_to_physics": false, "position": Vector3(0, 5, 0)})
	await run(REBAKE_FRAMES)
	check_near(_length(WEST_3D, EAST_3D, 0.4), 8, 0.01)
	check_equal(navigation.navmesh_for(0.4), navmesh, "a moving wall needs no bake")


func test_a_beam_stops_only_a_tall_body_whichever_asks_first() -> void:
	add_box(Vector3(0, -0.5, 0), Vector3(20, 1, 6))
	add_box(Vector3(0, 3, 0), Vector3(1, 3, 8))
	var world: LurkWorld3D = add(LurkWorld3D.new())
	# The beam's underside is 1.5 up. Each radius has navmeshes of its own.
	for body: Array in [[0.3, 1.0], [0.3, 2.0], [0.5, 2.0], [0.5, 1.0], [0.49, 2.0], [0.49, 1.0]]:
		var end := world.find_path(WEST_3D, EAST_3D, body[0], body[1])[-1]
		check_equal(end.x > 0, body[1] < 1.5, "radius %s, height %s" % body)


func test_walls_that_come_during_a_rebake_never_stop_cutting() -> void:
	open(true)
	add_box(Vector3(0, -0.5, 0), Vector3(20, 1, 6))
	check_near(_length(WEST_3D, EAST_3D, 0.4), 8, 0.01)
	add_box(Vector3(0, 1, -1.5), Vector3(1, 2, 3))
	await run(Navigation.QUIET_FRAMES + 5)
	add_box(Vector3(0, 1, 1.5), Vector3(1, 2, 3))
	var navmeshes := {}
	for _tick in 2 * REBAKE_FRAMES:
		check_equal(_length(WEST_3D, EAST_3D, 0.4), INF)
		navmeshes[navigation.navmesh_for(0.4)] = true
		await ticks(1)
	check_equal(navmeshes.size(), 2)
	add_box(Vector3(5, 1, 2), Vector3.ONE)
	await run(Navigation.QUIET_FRAMES + 5)


func test_a_3d_bake_climbs_a_csg_ramp_and_survives_a_shift_of_the_level() -> void:
	open(true)
	var level := add(CSGCombiner3D.new(), {"use_collision": true})
	add(CSGBox3D.new(), {"size": Vector3(20, 1, 6), "position": Vector3(0, -0.5, 0)}, level)
	var side := [Vector2(-2, 0), Vector2(2, 2), Vector2(6, 2), Vector2(6, 0)]
	add(CSGPolygon3D.new(), {"polygon": side, "depth": 4, "position": Vector3(0, 0, 2)}, level)
	var climb := 4 + Vector2(4, 2).length()
	check_near(_length(WEST_3D, Vector3(4, 2, 0), 0.4), climb, 0.25)
	level.position.y = 10
	await run(Navigation.QUIET_FRAMES + 2)
	check_near(_length(Vector3(-4, 10, 0), Vector3(4, 12, 0), 0.4), climb, 0.25)


func test_a_3d_world_boundary_is_a_floor() -> void:
	open(true)
	add_body(WorldBoundaryShape3D.new(), Vector3.ZERO)
	places = [Vector3(60, 0, 0)]
	check_near(_length(WEST_3D, Vector3(60, 0, 0), 0.4), 64, 0.01)


func test_a_3d_region_is_lowered_and_shrunk_for_a_wider_body() -> void:
	open(true)
	var geometry := NavigationMeshSourceGeometryData3D.new()
	for box: Array in [[0, -0.5, 0, 14, 1, 12], [0, 1.5, 3.5, 1, 3, 5], [0, 1.5, -3.5, 1, 3, 5]]:
		var centre := Vector3(box[0], box[1], box[2])
		var mesh := make(BoxMesh.new(), {"size": Vector3(box[3], box[4], box[5])})
		add_box(centre, mesh.size)
		geometry.add_mesh_array(mesh.get_mesh_arrays(), Transform3D(Basis(), centre))
	var region := add(NavigationRegion3D.new(), {"navigation_mesh": NavigationMesh.new()})
	NavigationServer3D.bake_from_source_geometry_data(region.navigation_mesh, geometry)
	check(region.navigation_mesh.get_vertices()[0].y > 0.2, "Godot's mesh floats")
	check_near(_length(WEST_3D, EAST_3D, 0.4), 8, 0.01)
	check_near(core.find_walkable(navigation.navmesh_for(0.4), WEST_3D), WEST_3D, 0.001)
	check_near(_length(WEST_3D, EAST_3D, 0.7), 8, 0.05)
	check_equal(_length(WEST_3D, EAST_3D, 1.2), INF, "the gap is 2 wide")
	var crate := add_box(Vector3(0, 0.35, 0), Vector3(0.7, 0.7, 2), RigidBody3D.new())
	add(LurkWall.new(), {}, crate)
	check_equal(_length(WEST_3D, EAST_3D, 0.4), INF, "a low crate cuts it")


func test_grid_cells_give_ground() -> void:
	open(true)
	var grid := add_grid()
	var mesh := NavigationMesh.new()
	mesh.vertices = [Vector3(-1, 0, -1), Vector3(1, 0, -1), Vector3(1, 0, 1), Vector3(-1, 0, 1)]
	mesh.add_polygon([0, 1, 2, 3])
	grid.mesh_library.set_item_navigation_mesh(0, mesh)
	grid.mesh_library.set_item_navigation_mesh_transform(0, Transform3D(Basis(), Vector3.UP))
	grid.bake_navigation = true
	for x in range(-3, 3):
		grid.set_cell_item(Vector3i(x, -1, 0), 0)
	var edge := Vector3(0, 0, 0.1)
	check_near(_length(WEST_3D + edge, EAST_3D + edge, 0.4), 8, 0.01)
	grid.set_cell_item(Vector3i(0, -1, 0), GridMap.INVALID_CELL_ITEM)
	check_equal(_length(WEST_3D + edge, EAST_3D + edge, 0.4), INF)
	var ends := {"start_position": edge + Vector3.LEFT, "end_position": EAST_3D + edge}
	add(NavigationLink3D.new(), ends)
	check_near(_length(WEST_3D + edge, EAST_3D + edge, 0.4), 8, 0.01, "linked")


## INF if there is no whole path.
func _length(from: Variant, to: Variant, radius: float) -> float:
	navigation.want(radius, 1.8)
	refresh()
	var path := core.find_path(navigation.navmesh_for(radius), from, to)
	return path.length if path.outcome == LurkCore.PATH_COMPLETE else INF


func _make_polygon(box: Rect2) -> NavigationPolygon:
	var polygon := NavigationPolygon.new()
	polygon.vertices = Transform2D(0, box.size / 16, 0, box.get_center()) * SQUARE
	polygon.add_polygon([0, 1, 2, 3])
	return polygon


func _add_region(box: Rect2) -> NavigationRegion2D:
	return add(NavigationRegion2D.new(), {"navigation_polygon": _make_polygon(box)})
