extends "wall_case.gd"
## Lurk's lines against Godot's own rays.
##
## Lurk's lines are the same both ways and are blocked from inside, so Godot's are cast both ways
## with `hit_from_inside`. A line is a graze if Godot's own answer changes when it is nudged.

const LINES := 3000
const NUDGE_2D := 0.02
const NUDGE_3D := 0.001
## Stretched round shapes become hulls that stand out by 0.7% of a radius of up to 2.
const NUDGE_HULL := 0.03
const MOST_GRAZES := 0.002

## Godot's 3D rays do not count as inside a world boundary.
var _boundary: Variant


func test_2d_shapes_agree_when_turned_scaled_mirrored_and_skewed() -> void:
	open(false)
	var zigzag := [Vector2(-20, 0), Vector2(0, 15), Vector2(0, 15), Vector2(20, -9)]
	zigzag += [Vector2(5, -20), Vector2(-9, -5)]
	var corners := [Vector2(-15, -9), Vector2(20, -4), Vector2(9, 14), Vector2(-7, 10)]
	for shape: Shape2D in [
		make_box(Vector2(40, 14)),
		make(CircleShape2D.new(), {"radius": 14}),
		make(CapsuleShape2D.new(), {"radius": 8, "height": 50}),
		make(SegmentShape2D.new(), {"a": Vector2(-20, 3), "b": Vector2(25, 9)}),
		make(ConvexPolygonShape2D.new(), {"points": corners}),
		make(ConcavePolygonShape2D.new(), {"segments": zigzag}),
	]:
		for index in 16:
			var body := add_body(shape, Vector2.ZERO)
			_scatter_2d(body, index)
			body.get_child(0).transform = Transform2D(0.7 * int(index >= 8), Vector2(5, -9))
		await _compare(shape.get_class(), 200.0, NUDGE_2D)
		_empty_stage()


func test_collision_polygons_agree_in_both_modes_and_one_way() -> void:
	open(false)
	var outline := [Vector2(-20, -20), Vector2(20, -20), Vector2(-5, -5), Vector2(-20, 20)]
	for index in 16:
		var body := add(StaticBody2D.new())
		_scatter_2d(body, index)
		var properties := {"polygon": outline, "build_mode": int(index >= 8)}
		add(CollisionPolygon2D.new(), properties, body).one_way_collision = index % 3 == 0
	await _compare("polygons", 200.0, NUDGE_2D)


func test_a_2d_world_boundary_agrees() -> void:
	open(false)
	var shape := make(WorldBoundaryShape2D.new(), {"normal": Vector2(0.6, -0.8), "distance": 20})
	make(add_body(shape, Vector2(10, 30)), {"rotation": 0.4, "scale": Vector2(-1, 2), "skew": 0.2})
	await _compare("boundary", 200.0, NUDGE_2D)


func test_bodies_agree_after_they_have_moved() -> void:
	open(false)
	for index in 16:
		_scatter_2d(add_box(Vector2.ZERO, Vector2(40, 14)), index)
	refresh()
	var solids := core.get_solids()
	for body: Node2D in stage.get_children():
		body.transform = body.transform.rotated(1.0).translated(Vector2(9, 20))
	await _compare("moved", 200.0, NUDGE_2D)
	check_equal(core.get_solids(), solids, "the solids are the same")


func test_flipped_tiles_agree_in_every_shape_of_grid() -> void:
	open(false)
	for tile_shape in 4:
		var layer := add_tile_layer()
		layer.tile_set.tile_shape = tile_shape as TileSet.TileShape
		# Godot fails to merge the polygons of tiles that overlap.
		layer.set("physics_quadrant_size", 16 if tile_shape == TileSet.TILE_SHAPE_SQUARE else 1)
		for _count in 130:
			var cell := Vector2i(random.randi_range(-18, 18), random.randi_range(-18, 18))
			var column := random.randi_range(FULL, BOTH_LAYERS)
			var alternative := random.randi_range(0, 1) if column == WEDGE else 0
			alternative |= random.randi_range(0, 7) * TileSetAtlasSource.TRANSFORM_FLIP_H
			layer.set_cell(cell, 0, Vector2i(column, 0), alternative)
			layer.set_cell(cell + Vector2i.RIGHT, 0, Vector2i(FULL, 0))
		await _compare("tiles %d" % tile_shape, 150.0, NUDGE_2D)
		layer.transform = Transform2D(0.5, Vector2(1.2, -0.8), 0.2, Vector2(7, 3))
		await _compare("turned tiles %d" % tile_shape, 150.0, NUDGE_2D, 1)
		_empty_stage()


func test_3d_shapes_agree_when_turned_scaled_and_mirrored() -> void:
	open(true)
	var prism := PrismMesh.new()
	prism.size = Vector3(3, 2, 2)
	for shape: Shape3D in [
		make_box(Vector3(3, 1, 2)),
		make(SphereShape3D.new(), {"radius": 1.2}),
		make(CapsuleShape3D.new(), {"radius": 0.8, "height": 4}),
		make(CylinderShape3D.new(), {"radius": 1, "height": 3}),
		prism.create_convex_shape(),
		make(prism.create_trimesh_shape(), {"backface_collision": true}),
	]:
		var is_round := "radius" in shape
		for index in 24:
			var body := add_body(shape, Vector3.ZERO)
			_scatter_3d(body, index, false)
			var turn := Basis(Vector3.UP, int(index >= 12))
			body.get_child(0).transform = Transform3D(turn, Vector3.RIGHT)
		await _compare(shape.get_class(), 6.0, NUDGE_3D)
		for body: Node3D in stage.get_children():
			_scatter_3d(body, body.get_index(), true)
		await _compare("stretched " + shape.get_class(), 6.0, NUDGE_HULL if is_round else NUDGE_3D)
		_empty_stage()


func test_3d_collision_polygons_agree() -> void:
	open(true)
	var outline := [Vector2(-2, -2), Vector2(2, -2), Vector2(-0.5, -0.5), Vector2(-2, 2)]
	for index in 24:
		var body := add(StaticBody3D.new())
		add(CollisionPolygon3D.new(), {"polygon": outline}, body)
		_scatter_3d(body, index, true)
	await _compare("polygons", 6.0, NUDGE_3D)


func test_a_height_map_agrees() -> void:
	open(true)
	var heights := []
	for _index in 11 * 14:
		heights.append(random.randf_range(-2, 2))
	var shape := make(HeightMapShape3D.new(), {"map_width": 11, "map_depth": 14})
	shape.map_data = heights
	var body := add_body(shape, Vector3(0.3, 0, 1))
	body.basis = Basis(Vector3(1, 3, 0).normalized(), 0.8).scaled_local(Vector3(1.3, 0.7, 1.1))
	await _compare("height map", 6.0, NUDGE_3D)


func test_a_3d_world_boundary_agrees() -> void:
	open(true)
	var plane := Plane(Vector3(0, 0.8, 0.6), 1.0)
	var body := add_body(make(WorldBoundaryShape3D.new(), {"plane": plane}), Vector3(1, -2, 0))
	body.basis = Basis(Vector3.BACK, 0.4).scaled_local(Vector3(1, 2, 1))
	_boundary = body.transform * plane
	await _compare("boundary", 6.0, 2 * NUDGE_3D)
	_boundary = null


func test_a_grid_map_agrees_in_every_orientation() -> void:
	open(true)
	var grid := add_grid(Vector3(1.5, 1, 2))
	var slab := Transform3D(Basis(Vector3.UP, 0.3), Vector3(0.3, 0.2, -0.4))
	var post := [make(CapsuleShape3D.new(), {"radius": 0.4}), Transform3D(Basis(), Vector3.LEFT)]
	grid.mesh_library.create_item(1)
	grid.mesh_library.set_item_shapes(1, [make_box(Vector3(2, 0.3, 1)), slab] + post)
	for index in 96:
		grid.set_cell_item(Vector3i(_random_point(true, 5.0)), int(index >= 24), index % 24)
	await _compare("grid", 6.0, NUDGE_3D)
	make(grid, {"cell_scale": 0.9, "cell_center_y": false, "rotation": Vector3(0.3, 1, 0)})
	make(grid, {"scale": Vector3.ONE * 1.1, "position": Vector3(1, 0, 0.5)})
	await _compare("turned grid", 6.0, NUDGE_3D)


func test_csg_agrees_even_when_hidden() -> void:
	open(true)
	for index in 12:
		var box := add(CSGBox3D.new(), {"size": Vector3(4, 3, 2), "use_collision": index > 0})
		add(CSGCylinder3D.new(), {"height": 5, "operation": CSGShape3D.OPERATION_SUBTRACTION}, box)
		_scatter_3d(box, index, true)
		box.visible = index % 2 == 0
	await _compare("CSG", 6.0, NUDGE_3D)


func _empty_stage() -> void:
	for child in stage.get_children():
		child.free()


func _scatter_2d(body: Node2D, index: int) -> void:
	var scales := [Vector2.ONE, Vector2(1.5, 1.5), Vector2(-1.2, 1.2), Vector2(1.6, -0.7)]
	var turn := 0.0 if index < 4 else random.randf() * TAU
	var skew := 0.4 if index % 5 == 4 else 0.0
	body.transform = Transform2D(turn, scales[index % 4], skew, _random_point(false, 180.0))


func _scatter_3d(body: Node3D, index: int, is_stretched: bool) -> void:
	var basis := Basis() if index < 3 else Basis.from_euler(_random_point(true, PI))
	var scale: Vector3 = [1.0, 1.2, -0.9][index % 3] * Vector3.ONE
	basis = basis.scaled_local(scale * (Vector3(1.3, 0.7, 1) if is_stretched else Vector3.ONE))
	body.transform = Transform3D(basis, _random_point(true, 6.0))


func _random_point(is_3d: bool, reach: float) -> Variant:
	var point := Vector3(random.randf(), random.randf(), random.randf()) * 2 - Vector3.ONE
	if is_3d:
		return point * reach
	return Vector2(point.x, point.y) * reach


func _compare(what: String, reach: float, nudge: float, layers := 0xFFFFFFFF) -> void:
	await run(2)
	var blocked := 0
	var grazes := 0
	var wrong := []
	for _index in LINES:
		var from: Variant = _random_point(walls.ledger.is_3d, reach)
		var length := reach * random.randf_range(0.2, 1)
		var to: Variant = from + _random_point(walls.ledger.is_3d, length)
		var is_blocked := _godot_blocks(from, to, layers)
		blocked += int(is_blocked)
		if is_blocked != core.test_line(from, to, {"layers": layers}):
			continue
		if _is_graze(from, to, layers, nudge):
			grazes += 1
		else:
			wrong.append([from, to, is_blocked])
	check(wrong.is_empty(), "%s: %d lines differ, as %s" % [what, wrong.size(), wrong.slice(0, 2)])
	var most := MOST_GRAZES * (3 if nudge == NUDGE_HULL else 1)
	check(grazes <= most * LINES, "%s: %d grazes" % [what, grazes])
	check(blocked > LINES * 0.15 and blocked < LINES * 0.85, "%s: %d blocked" % [what, blocked])


func _is_graze(from: Variant, to: Variant, layers: int, nudge: float) -> bool:
	var answer := _godot_blocks(from, to, layers)
	var ways := [Vector2.RIGHT, Vector2.DOWN]
	for way: Variant in ways if from is Vector2 else [Vector3.RIGHT, Vector3.UP, Vector3.BACK]:
		for shift: Variant in [way * nudge, -way * nudge]:
			if _godot_blocks(from + shift, to + shift, layers) != answer:
				return true
	return false


func _godot_blocks(from: Variant, to: Variant, layers: int) -> bool:
	return _godot_hits(from, to, layers) or _godot_hits(to, from, layers)


func _godot_hits(from: Variant, to: Variant, layers: int) -> bool:
	var root := get_tree().root
	if from is Vector2:
		var flat := PhysicsRayQueryParameters2D.create(from, to, layers)
		flat.hit_from_inside = true
		return not root.world_2d.direct_space_state.intersect_ray(flat).is_empty()
	if _boundary != null and not _boundary.is_point_over(from):
		return true
	var ray := PhysicsRayQueryParameters3D.create(from, to, layers)
	ray.hit_from_inside = true
	return not root.find_world_3d().direct_space_state.intersect_ray(ray).is_empty()
