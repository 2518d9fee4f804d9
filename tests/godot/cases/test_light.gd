extends "yard_case.gd"
## Views, lamps and smoke.


func watched(yard: Yard, statue: Node, x: float, y: float) -> bool:
	statue.position = yard.at(x, y)
	return statue.get_node("Target").is_watched()


func test_a_view_ends_at_its_edges_at_walls_and_at_the_fog() -> void:
	await both(_edges)


func _edges(yard: Yard) -> void:
	var player := yard.player(0, 0)
	var view: Node = yard.view(player, {"far_distance": 10 * yard.unit})
	var statue := yard.player(5, 0)
	check(watched(yard, statue, 5, 0), "ahead")
	check(not player.get_node("Target").is_watched(), "its owner")
	# The edge is y = x, which a body of radius 0.4 touches from y = x + 0.566.
	check(watched(yard, statue, 5, 5.54), "a sliver at the edge")
	check(not watched(yard, statue, 5, 5.6), "past the edge")
	view.margin = 2
	check(watched(yard, statue, 5, 5.6), "in the margin")
	check(watched(yard, statue, 10.35, 0), "in the fog")
	check(not watched(yard, statue, 10.45, 0), "beyond the fog")
	var wall := yard.wall(3, 0, 0.2, 2)
	await ticks(1)
	check(not watched(yard, statue, 5, 0), "on screen but behind a wall")
	view.own_layers = true
	view.blocking_layers = 2
	check(watched(yard, statue, 5, 0), "behind a wall of another layer")
	wall.free()
	yard.look(view, Vector2.LEFT)
	check(not watched(yard, statue, 5, 0) and watched(yard, statue, -5, 0), "turned round")
	check(view.get_outline().size() > 2)
	view.enabled = false
	check(not watched(yard, statue, -5, 0), "a blink")
	view.enabled = true
	player.get_node("Target").free()
	check(watched(yard, statue, -5, 0), "it outlives its owner's actor")
	view.free()
	check(not watched(yard, statue, -5, 0), "freed")


func test_a_2d_view_can_look_all_round() -> void:
	var yard := Yard.new(stage, false)
	yard.view(yard.player(0, 0), {"fov": 360})
	check(watched(yard, yard.player(0, 5), -5, 0))


func test_a_3d_view_agrees_with_its_cameras_frustum() -> void:
	var port := SubViewport.new()
	stage.add_child(port)
	var yard := Yard.new(port, true, false)
	var view: LurkView3D = yard.view(yard.root)
	var camera: Camera3D = view.get_parent()
	var speck := yard.player(0, 0)
	speck.scale = Vector3.ONE / 512
	var random := RandomNumberGenerator.new()
	random.seed = 1
	var inside := 0
	for lens in 12:
		port.size = Vector2i(random.randi_range(200, 800), random.randi_range(200, 800))
		camera.keep_aspect = (lens % 2) as Camera3D.KeepAspect
		camera.fov = random.randf_range(40, 110)
		camera.rotation = Vector3(random.randf(), random.randf(), random.randf()) * TAU
		for i in 50:
			var local := Vector3(random.randf_range(-9, 9), random.randf_range(-9, 9), -8)
			speck.position = camera.transform * local
			var shows := camera.is_position_in_frustum(speck.position)
			inside += int(shows)
			check_equal(speck.get_node("Target").is_watched(), shows, "lens %d" % lens)
	check(inside > 100 and inside < 500)
	camera.far = 5
	speck.position = camera.transform * Vector3(0, 0, -40)
	check(not speck.get_node("Target").is_watched(), "past the far plane")
	check(view._get_configuration_warnings().is_empty())
	camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	check("perspective" in view._get_configuration_warnings()[0])


func test_a_lamp_follows_its_node_and_casts_shadows() -> void:
	await both(_lamp)


func _lamp(yard: Yard) -> void:
	yard.world().ambient = 0
	var target: LurkTarget = yard.player(4, 0).get_node("Target")
	var lamp: Node = yard.make("Lamp", {"position": yard.at(0, 0, 0.9)})
	yard.root.add_child(lamp)
	check_near(target.get_light(), 0.75, 1e-4)
	lamp.position = yard.at(-2, 0, 0.9)
	check_near(target.get_light(), 1 - 36.0 / 64, 1e-4)
	lamp.enabled = false
	check_equal(target.get_light(), 0)
	lamp.enabled = true
	var saved: PackedByteArray = yard.world().save()
	check_equal(yard.world().restore(saved), OK)
	check_near(target.get_light(), 1 - 36.0 / 64, 1e-4, "one lamp after a restore")
	yard.wall(2, 0, 0.2, 4)
	await ticks(1)
	check_equal(target.get_light(), 0)


func test_a_torch_turns_as_its_bearer_faces() -> void:
	await both(_torch)


func _torch(yard: Yard) -> void:
	yard.world().ambient = 0
	var target: LurkTarget = yard.player(0, 5, {"team": 1}).get_node("Target")
	var brain: Node = yard.enemy("Guard", 0, 0)
	var torch: Node = yard.make("Lamp", {"fov": 40})
	brain.get_parent().add_child(torch)
	torch.global_position = yard.at(1, 0, 0.9)
	await ticks(2)
	check_equal(target.get_light(), 0)
	brain.facing = yard.at(0, 1)
	await ticks(2)
	check_near(target.get_light(), 0.75, 1e-3)
	brain.get_parent().free()
	check_equal(target.get_light(), 0)


func test_smoke_hides_by_its_shape() -> void:
	await both(_smoke)


func _smoke(yard: Yard) -> void:
	yard.view(yard.player(0, 0))
	var statue := yard.player(12, 0)
	var smoke: Node = yard.make("Smoke", {"position": yard.at(6, 0, 1.3)})
	yard.root.add_child(smoke)
	check(not watched(yard, statue, 12, 0), "4 m of smoke")
	smoke.scale *= 0.5
	check(watched(yard, statue, 12, 0), "2 m of smoke")
	smoke.length = 6 * yard.unit
	check(not watched(yard, statue, 12, 0), "along a capsule")
	smoke.position = yard.at(6, 4, 1.3)
	check(watched(yard, statue, 12, 0), "beside it")
	smoke.box_size = yard.at(8, 20, 8)
	check(not watched(yard, statue, 12, 0), "through a box")
	smoke.enabled = false
	check(watched(yard, statue, 12, 0), "cleared")
