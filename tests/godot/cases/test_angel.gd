extends "yard_case.gd"
## The angel, as a camera sees it.


func angel(yard: Yard, x: float, y: float) -> Node:
	var brain: Node = yard.enemy(yard.make("Angel", {"angel_slips": false}), x, y)
	brain.turns_body = true
	brain.get_parent().add_child(yard.make("Target"))
	return brain


func test_a_watched_angel_never_moves_turns_or_strikes() -> void:
	await both(_flicking)


func _flicking(yard: Yard) -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 7
	for i in 6:
		var place := Vector2.from_angle(i) * (3 + i)
		yard.wall(place.x, place.y, 1.5, 1.5)
	var player := yard.player(0, 0)
	var view: Node = yard.view(player)
	var bodies := []
	var hits := []
	for i in 6:
		var place := Vector2.from_angle(i + 0.2) * 13
		bodies.append(angel(yard, place.x, place.y).get_parent())
		bodies[i].get_node("Brain").hit.connect(func(_t, _d, _a) -> void: hits.append(i))
	var frozen := 0
	var strikes := 0
	for tick in 500:
		if random.randf() < 0.3:
			yard.look(view, Vector2.from_angle(random.randf() * TAU))
		var poses := {}
		for i in bodies.size():
			if bodies[i].get_node("Target").is_watched():
				poses[i] = bodies[i].global_transform
		await ticks(1)
		for i: int in poses:
			frozen += 1
			check(bodies[i].global_transform == poses[i] and i not in hits, "%d at %d" % [i, tick])
		strikes += hits.size()
		hits.clear()
	check(frozen > 300 and strikes > 5, "%d frozen, %d strikes" % [frozen, strikes])


func test_nothing_shifts_a_watched_angel() -> void:
	await both(_jostling)


func _jostling(yard: Yard) -> void:
	yard.view(yard.player(0, 0))
	var brain := angel(yard, 5, 0)
	var body := brain.get_parent()
	body.position = yard.at(5, 0, 0.5)
	var pose: Variant = body.global_transform
	yard.body("Intruder", 5.2, 0.2)
	await ticks(10)
	brain.shove(yard.at(0, 2))
	await ticks(20)
	brain.look_at(yard.at(5, 5))
	await ticks(10)
	check_equal(body.global_transform, pose)


func test_it_comes_on_behind_a_wall_and_stops_at_the_corner() -> void:
	await both(_wall)


func _wall(yard: Yard) -> void:
	yard.view(yard.player(0, 0))
	yard.wall(5, 0, 0.5, 4)
	var brain := angel(yard, 13, 0.2)
	await ticks(180)
	var place := yard.where(brain.get_parent())
	check(place.x < 7, "on screen but behind a wall, it came to %s" % place)
	check_equal(brain.state, "staring")
	# The shadow's edge passes the wall's near corner.
	var showing := place.abs().dot(Vector2(-2, 4.75).normalized()) + Yard.RADIUS
	check(showing > 0 and showing < 0.07, "%s m shows" % showing)


func test_it_comes_to_the_edge_of_the_fog_and_moves_in_the_dark() -> void:
	await both(_fog)


func _fog(yard: Yard) -> void:
	yard.view(yard.player(0, 0), {"far_distance": 8 * yard.unit})
	var brain := angel(yard, 14, 0)
	var hits := []
	brain.hit.connect(func(target, _d, _a) -> void: hits.append(target))
	await ticks(120)
	check_near(yard.where(brain.get_parent()).x, 8.37, 0.04)
	yard.world().ambient = 0
	await ticks(120)
	check(not hits.is_empty())
