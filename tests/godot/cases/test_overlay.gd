extends "res://tests/case.gd"
## The debug overlay of a running game. Headless Godot draws nothing, so these read its marks.

const Overlay = preload("res://addons/lurk/internal/overlay.gd")
const OverlayCanvas = preload("res://addons/lurk/internal/overlay_canvas.gd")


func test_flags_are_the_cores() -> void:
	var hint: String = ""
	var world: LurkWorld2D = LurkWorld2D.new()
	for property: Dictionary in world.get_property_list():
		if property["name"] == "debug_parts":
			hint = property["hint_string"]
	world.free()
	check_equal(Array(hint.to_upper().split(",")) + ["ALL"], Lurk.DrawPart.keys())
	for part: String in Lurk.DrawPart:
		var native := ClassDB.class_get_integer_constant("LurkCore", "DRAW_" + part)
		check_equal(Lurk.DrawPart[part], native)


func test_it_is_off_until_asked_and_adds_no_node() -> void:
	var world: LurkWorld2D = _build_2d()
	await ticks(2)
	check_equal(_overlay_of(world).marks.size(), 0)
	var nodes: int = get_tree().get_node_count()
	world.debug_parts = Lurk.DrawPart.CONES
	await ticks(2)
	check_equal(_overlay_of(world).marks.size(), 1)
	var cone: PackedVector2Array = _overlay_of(world).marks[0]["points"]
	check_near(cone[0], Vector2(100, 200), 0.01)
	check_near(cone[-1], Vector2(100, 200) + Vector2.ONE.normalized() * 384, 0.01)
	check_equal(get_tree().get_node_count(), nodes)
	world.debug_parts = 0
	check_equal(_overlay_of(world).marks.size(), 0)


func test_labels_follow_the_camera_and_name_only_bodies() -> void:
	var world: LurkWorld2D = _build_2d()
	stage.get_node("Guard").add_child(LurkTarget2D.new())
	world.debug_parts = Lurk.DrawPart.LABELS
	var camera: Camera2D = Camera2D.new()
	camera.position = Vector2(110, 200)
	camera.zoom = Vector2(2, 2)
	stage.add_child(camera)
	await ticks(3)
	var middle: Vector2 = get_viewport().get_visible_rect().get_center()
	check_equal(_overlay_of(world).labels.places.keys(), ["Guard"])
	check_near(_overlay_of(world).labels.places["Guard"], middle - Vector2(20, 0), 0.01)


func test_it_can_be_switched_on_while_paused() -> void:
	var world: LurkWorld2D = _build_2d()
	await ticks(2)
	get_tree().paused = true
	world.debug_parts = Lurk.DrawPart.CONES
	await ticks(2)
	check_equal(_overlay_of(world).marks.size(), 1)


func test_a_noise_lingers_and_then_goes() -> void:
	var world: LurkWorld2D = _build_2d()
	world.debug_parts = Lurk.DrawPart.NOISES
	world.make_noise(Vector2.ZERO, 50)
	await ticks(10)
	check_equal(_overlay_of(world).marks.size(), 1)
	await ticks(40)
	check_equal(_overlay_of(world).marks.size(), 0)


func test_visible_collision_shapes_show_it_with_no_world_node() -> void:
	get_tree().debug_collisions_hint = true
	var sensor: LurkSensor2D = LurkSensor2D.new()
	stage.add_child(sensor)
	await ticks(3)
	var parts: Array = sensor._part.space.overlay.marks.map(
		func(mark: Dictionary) -> int: return mark["part"]
	)
	check_equal(parts, [Lurk.DrawPart.CONES, Lurk.DrawPart.LABELS])
	get_tree().debug_collisions_hint = false


func test_3d_labels_only_what_is_before_the_camera() -> void:
	var world: LurkWorld3D = LurkWorld3D.new()
	world.debug_parts = Lurk.DrawPart.ALL
	stage.add_child(world)
	stage.add_child(Camera3D.new())
	for z: int in [-10, 10]:
		var body: Node3D = Node3D.new()
		body.name = "Ahead" if z < 0 else "Behind"
		body.position = Vector3(0, -1.8, z)
		body.add_child(LurkTarget3D.new())
		body.add_child(LurkSensor3D.new())
		stage.add_child(body)
	await ticks(3)
	var middle: Vector2 = get_viewport().get_visible_rect().get_center()
	check_equal(_overlay_of(world).labels.places.keys(), ["Ahead"])
	check_near(_overlay_of(world).labels.places["Ahead"], middle, 0.5)
	check_equal(_overlay_of(world)._mesh._mesh.get_surface_count(), 2, "fills and lines")


func test_a_concave_wall_is_filled_exactly() -> void:
	var points: PackedVector2Array = [
		Vector2(2, 1), Vector2(1, 1), Vector2(1, 2), Vector2(0, 2), Vector2(0, 0), Vector2(2, 0)
	]
	var mark: Dictionary = {"points": points, "part": Lurk.DrawPart.SOLIDS}
	var indices: PackedInt32Array = OverlayCanvas.triangulate(mark)
	var area: float = 0
	for at: int in range(0, indices.size(), 3):
		var corner: Vector2 = points[indices[at]]
		area += absf((points[indices[at + 1]] - corner).cross(points[indices[at + 2]] - corner)) / 2
	check_near(area, 3, 0.001)


func _build_2d() -> LurkWorld2D:
	var guard: CharacterBody2D = CharacterBody2D.new()
	guard.name = "Guard"
	guard.position = Vector2(100, 200)
	guard.add_child(LurkSensor2D.new())
	stage.add_child(guard)
	var world: LurkWorld2D = LurkWorld2D.new()
	stage.add_child(world)
	return world


func _overlay_of(world: LurkWorld) -> Overlay:
	return world._part.space.overlay
