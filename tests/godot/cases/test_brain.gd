extends "yard_case.gd"
## Stock enemies under Godot's physics.


## Waits for at most that many seconds, and checks that the condition came to hold.
func until(yard: Yard, seconds: float, what: String, condition: Callable) -> bool:
	for i in roundi(seconds * 60):
		if condition.call():
			break
		await ticks(1)
	return check(condition.call(), "%s in %s" % [what, "3D" if yard.is_3d else "2D"])


func record(source: Signal) -> Array:
	var seen := []
	source.connect(func(a = null, b = null, c = null) -> void: seen.append([a, b, c]))
	return seen


func hunter(yard: Yard) -> Resource:
	return yard.make("Melee", {"knows_prey": true})


func test_a_guard_notices_chases_and_strikes() -> void:
	await both(_guard)


func _guard(yard: Yard) -> void:
	var player := yard.player(6, 1, {"full_health": 15})
	var brain: Node = yard.enemy(null, 0, 0)
	var states := record(brain.state_changed)
	var noticed := record(brain.noticed)
	var windups := record(brain.windup)
	var hits := record(brain.hit)
	var deaths := record(player.get_node("Target").died)
	check_equal([brain.state, brain.health], ["idle", 100.0])
	await until(yard, 12, "a kill", func() -> bool: return hits.size() == 2)
	var way := (yard.where(player) - yard.where(brain.get_parent())).normalized()
	check_near(yard.flat(brain.facing).normalized(), way, 0.01)
	await ticks(1)
	check_equal([states[0][1], states[1][1], states[2][1]], ["alert", "chase", "attack"])
	check_equal(noticed[0].slice(0, 2), [player, Lurk.Sense.SIGHT])
	check_equal([windups.size(), hits.size(), deaths[0][0]], [2, 2, brain.get_parent()])
	if yard.is_3d:
		check_near(-brain.get_parent().global_basis.z, brain.facing, 0.01)
	else:
		check_equal(brain.get_parent().rotation, 0)


func test_a_crowd_comes_through_a_gap_and_surrounds_the_player() -> void:
	await both(_crowd)


func _crowd(yard: Yard) -> void:
	yard.wall(0, 8.5, 0.5, 15)
	yard.wall(0, -8.5, 0.5, 15)
	var player := yard.player(5, 3)
	var kind := hunter(yard)
	var strikers := {}
	var brains := []
	for i in 10:
		brains.append(yard.enemy(kind, -3 - i % 3, i * 0.9 - 4))
		brains[i].hit.connect(func(_t: Node, _d: float, _a: Variant) -> void: strikers[i] = true)
	await until(yard, 15, "ten strikers", func() -> bool: return strikers.size() == 10)
	await ticks(60)
	check_equal(yard.where(player), Vector2(5, 3))
	var core: LurkCore = brains[0]._part.space.core
	for brain: Node in brains:
		check_equal(core.get_kind(brain._part.actor.id), core.get_kind(brains[0]._part.actor.id))
		for other: Node in brains:
			var gap := yard.where(brain.get_parent()).distance_to(yard.where(other.get_parent()))
			check(brain == other or gap > 0.7, "bodies %s m apart" % gap)


func test_two_get_past_each_other_in_a_narrow_corridor() -> void:
	await both(_corridor)


func _corridor(yard: Yard) -> void:
	yard.wall(0, 8.35, 8, 15.3)
	yard.wall(0, -8.35, 8, 15.3)
	var east: Node = yard.enemy("Guard", -3, 0)
	var west: Node = yard.enemy("Guard", 3, 0)
	east.go_to(yard.at(7, 0))
	west.go_to(yard.at(-7, 0))
	var are_past := func() -> bool:
		return yard.where(east.get_parent()).x > 6.5 and yard.where(west.get_parent()).x < -6.5
	await until(yard, 20, "passing", are_past)


func test_a_shooter_keeps_away_and_leads_its_target() -> void:
	await both(_shooter)


func _shooter(yard: Yard) -> void:
	var player := yard.player(3, 0)
	var settings := {"attack_shot_speed": 10 * yard.unit, "attack_host_deals": true}
	var brain: Node = yard.enemy(yard.make("Ranged", settings), 0, 0)
	var hits := record(brain.hit)
	var wounds := record(player.get_node("Target").damaged)
	await until(yard, 5, "two shots", func() -> bool: return hits.size() == 2)
	check_near(hits[1][2], yard.at(3, 0, 0.9), 0.01 * yard.unit)
	check(yard.where(brain.get_parent()).distance_to(Vector2(3, 0)) > 4.8, "backed away")
	for i in 200:
		player.position += yard.at(0, 1.0 / 60)
		await ticks(1)
		if hits.size() == 3:
			break
	var aim := yard.flat(hits[2][2])
	var flight := aim.distance_to(yard.where(brain.get_parent())) / 10
	check_near(aim, yard.where(player) + Vector2(0, flight), 0.05)
	check(wounds.is_empty())


func test_it_falls_and_walks_wherever_its_origin_is() -> void:
	var yard := Yard.new(stage, true)
	for origin_height: float in [0.0, 0.9]:
		var brain: LurkBrain3D = yard.enemy("Guard", 0, origin_height * 5, origin_height)
		var body: CharacterBody3D = brain.get_parent()
		body.position.y += 2
		await ticks(60)
		check_near(body.position.y, origin_height, 0.01)
		brain.go_to(Vector3(4, origin_height, origin_height * 5))
		await until(yard, 3, "arrival", func() -> bool: return not brain.is_going())
		check_near(body.position, Vector3(4, origin_height, origin_height * 5), 0.06)


func test_a_standing_body_rides_a_lift_and_falls_when_its_floor_goes() -> void:
	var yard := Yard.new(stage, true)
	var ledge := yard.block(Vector3(0, 1, 0), Vector3(3, 2, 3))
	var lift := AnimatableBody3D.new()
	lift.add_child(ledge.get_child(0).duplicate())
	lift.position = Vector3(6, 0, 0)
	yard.root.add_child(lift)
	var faller: Node3D = yard.enemy("Guard", 0, 0).get_parent()
	var rider: Node3D = yard.enemy("Guard", 6, 0).get_parent()
	faller.position.y = 2
	rider.position.y = 1
	await ticks(30)
	check_near(faller.position.y, 2, 0.01)
	ledge.free()
	lift.create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS).tween_property(
		lift, "position:y", 2.0, 1.0
	)
	await ticks(80)
	check_near(faller.position.y, 0, 0.01)
	check_near(rider.position, Vector3(6, 3, 0), 0.02)


func test_it_climbs_stairs_and_a_ramp_but_no_wall() -> void:
	var yard := Yard.new(stage, true)
	for step in 4:
		var centre := Vector3(6 + step * 0.2, 0.125 + step * 0.25, 0)
		yard.block(centre, Vector3(8 - step * 0.4, 0.25, 3))
	yard.block(Vector3(8.5, 0.4, 3.4), Vector3(3, 0.2, 4)).rotation.x = asin(0.25)
	var brain: LurkBrain3D = yard.enemy("Guard", 0, 0)
	var body: CharacterBody3D = brain.get_parent()
	brain.suspended = true
	for goal: Vector3 in [Vector3(5, 1, 0), Vector3.ZERO, Vector3(8.5, 0, 7), Vector3(8.5, 1, 0)]:
		brain.go_to(goal)
		await until(yard, 8, "reaching %s" % goal, func() -> bool: return not brain.is_going())
		check_near(body.position, goal, 0.1)
	body.position = Vector3(5, 0, -3)
	brain.shove(Vector3(0, 0, 4), 1.0)
	await ticks(70)
	check_near(body.position.y, 0, 0.01)


func test_patrols_loop_or_turn_round_and_follow_their_path() -> void:
	await both(_patrols)


func _patrols(yard: Yard) -> void:
	var brain: Node = yard.enemy("Patroller", 0, 0)
	var stops := []
	brain.arrived.connect(func() -> void: stops.append(yard.where(brain.get_parent()).round()))
	var a := Vector2(1, 0)
	var b := Vector2(3, 0)
	var c := Vector2(3, 2)
	brain.patrol = yard.path([a, b, c], 0.9)
	await until(yard, 8, "six stops", func() -> bool: return stops.size() == 6)
	check_equal(stops, [a, b, c, b, a, b])
	brain.patrol.curve.add_point(yard.at(1, 0, 0.9))
	stops.clear()
	await until(yard, 8, "a lap", func() -> bool: return stops.size() == 5)
	check_equal(stops.slice(stops.find(c)).slice(0, 2), [c, a])
	brain.patrol.position = yard.at(0, -6)
	await until(yard, 8, "the moved path", func() -> bool: return stops[-1].y < -3)
	brain.patrol.free()
	await ticks(2)
	check_equal(brain.get_fact("has_route"), 0)


func test_a_curve_is_sampled_within_the_limit() -> void:
	await both(_curve)


func _curve(yard: Yard) -> void:
	var brain: Node = yard.enemy("Patroller", 0, 0)
	var path := yard.path([])
	for quarter in 5:
		var spoke := Vector2.from_angle(quarter % 4 * PI / 2) * 5
		var handle := spoke.rotated(PI / 2) * 0.5523
		var out: Variant = yard.at(handle.x, handle.y)
		path.curve.add_point(yard.at(spoke.x, spoke.y), -out, out)
	brain.patrol = path
	var core: LurkCore = brain._part.get_core()
	var points: Variant = core.get_patrol(brain._part.actor.id)
	check(points.size() >= 16 and points.size() <= 64, str(points.size()))
	for point: Variant in points:
		check_near(yard.flat(point).length(), 5, 0.01)
	check(brain._get_configuration_warnings().is_empty())
	for i in 100:
		path.curve.add_point(yard.at(i * 0.1, i % 2))
	await ticks(1)
	check_equal(core.get_patrol(brain._part.actor.id).size(), 64)
	check("left out" in brain._get_configuration_warnings()[0])


func test_knockback_stops_at_a_wall() -> void:
	await both(_knockback)


func _knockback(yard: Yard) -> void:
	yard.wall(-3.5, 0, 1, 10)
	var settings := {"stagger_damage": 20, "knockback": 1.5 * yard.unit}
	var brain: Node = yard.enemy(yard.make("Melee", settings), 0, 0)
	var rock := yard.body("Rock", 2, 0)
	await ticks(5)
	brain.take_damage(25, rock)
	await ticks(1)
	check_equal([brain.state, brain.health], ["stagger", 75.0])
	await until(yard, 3, "recovery", func() -> bool: return brain.state != "stagger")
	check_near(yard.where(brain.get_parent()), Vector2(-1.5, 0), 0.1)
	brain.suspended = true
	brain.shove(yard.at(-5, 0), 0.5)
	await ticks(40)
	check_near(yard.where(brain.get_parent()).x, -2.55, 0.2)
	check_near(yard.flat(brain.facing).normalized(), Vector2.RIGHT, 0.01)


func test_a_corpse_stays_down_and_out_of_the_way_until_reset() -> void:
	await both(_corpse)


func _corpse(yard: Yard) -> void:
	var player := yard.player(8, 0)
	var victim: Node = yard.enemy(hunter(yard), 3, 0)
	var deaths := record(victim.died)
	await ticks(5)
	victim.take_damage(100, player)
	await ticks(2)
	var grave: Variant = victim.get_parent().position
	victim.go_to(yard.at(0, 5))
	victim.heal(50)
	victim.request("chase")
	victim.kind = yard.make("Ranged")
	var other: Node = yard.enemy(hunter(yard), 0, 0)
	await until(yard, 4, "walking over", func() -> bool: return other.state == "attack")
	check_equal([victim.state, victim.is_dead, victim.get_parent().position], ["dead", true, grave])
	check_equal(deaths, [[player, null, null]])
	victim.get_parent().position = yard.at(0, 3)
	victim.reset()
	check_equal([victim.health, victim.get_parent().collision_layer], [100.0, 1])
	await until(yard, 3, "a second life", func() -> bool: return victim.state == "attack")


func test_suspended_and_disabled_brains_wait() -> void:
	await both(_waiting)


func _waiting(yard: Yard) -> void:
	yard.player(14, 0)
	yard.enemy("Guard", -10, -10)
	var brain: Node = yard.enemy(hunter(yard), -10, 0)
	var body := brain.get_parent()
	var blocks := record(brain.blocked)
	var stops := [
		[brain, "suspended", true, false, 10],
		[body, "process_mode", PROCESS_MODE_DISABLED, PROCESS_MODE_INHERIT, 240],
		[get_tree(), "paused", true, false, 10],
	]
	await ticks(10)
	for stop: Array in stops:
		var start := yard.where(body)
		stop[0].set(stop[1], stop[2])
		await ticks(stop[4])
		check_equal(yard.where(body), start, stop[1])
		stop[0].set(stop[1], stop[3])
		await ticks(10)
		check(yard.where(body).x > start.x + 0.2, "goes on after " + stop[1])
	check(blocks.is_empty())


func test_with_moves_body_off_it_only_advises() -> void:
	await both(_advice)


func _advice(yard: Yard) -> void:
	yard.player(0, 9)
	var brain: Node = yard.make("Brain", {"kind": hunter(yard), "turns_body": false})
	var puppet: Node = yard.build("Node")
	puppet.add_child(brain)
	check("CharacterBody" in brain._get_configuration_warnings()[0])
	brain.moves_body = false
	check(brain._get_configuration_warnings().is_empty())
	yard.root.add_child(puppet)
	await ticks(5)
	check_equal(yard.where(puppet), Vector2.ZERO)
	check_near(yard.flat(brain.facing).normalized(), Vector2.DOWN, 0.01)
	for i in 240:
		puppet.position += brain.velocity / 60
		await ticks(1)
	check_equal(brain.state, "attack")


func test_edits_to_the_kind_take_effect() -> void:
	await both(_edits)


func _edits(yard: Yard) -> void:
	var player := yard.player(14, 0)
	var kind := hunter(yard)
	var brain: Node = yard.enemy(kind, -10, 0)
	var states := record(brain.state_changed)
	await ticks(5)
	kind.speed = 6 * yard.unit
	await ticks(2)
	check_near(yard.flat(brain.velocity).length(), 6, 0.01)
	kind.attack_reach = 30 * yard.unit
	await ticks(2)
	check_equal(states.map(func(s: Array) -> String: return s[1]), ["chase", "attack"])
	check_equal(brain.target, player)
	brain.kind = yard.make("Patroller")
	await ticks(2)
	check_equal(states[-1], ["attack", "patrol", "its kind or states changed"])
	for i in 40:
		brain.kind = yard.make("Patroller")
		await ticks(1)
	check(brain._part.space.breeds._by_id.size() <= 16, "unused kinds are dropped")


func test_it_crosses_a_link() -> void:
	await both(_link)


func _link(yard: Yard) -> void:
	for side in 4:
		var centre := Vector2.from_angle(side * PI / 2).round() * 3
		yard.wall(centre.x, centre.y, 0.4 if centre.x else 6.4, 0.4 if centre.y else 6.4)
	var link: Node = yard.build("NavigationLink")
	link.start_position = yard.at(2, 0)
	link.end_position = yard.at(4, 0)
	yard.root.add_child(link)
	var brain: Node = yard.enemy("Guard", 0, 0)
	var reached := record(brain.link_reached)
	brain.suspended = true
	brain.go_to(yard.at(5, 0))
	await until(yard, 5, "the far side", func() -> bool: return not brain.is_going())
	check_near(yard.where(brain.get_parent()), Vector2(5, 0), 0.1)
	brain.crosses_links = false
	brain.go_to(yard.at(0, 0))
	await ticks(60)
	check_near(yard.where(brain.get_parent()), Vector2(4, 0), 0.2)
	check_equal(reached.size(), 2)
	brain.get_parent().position = reached[-1][0]
	await until(yard, 5, "home", func() -> bool: return not brain.is_going())


func test_only_one_that_may_opens_a_door() -> void:
	await both(_door)


func _door(yard: Yard) -> void:
	for side in 3:
		var centre := Vector2.from_angle((side + 1) * PI / 2).round() * 3
		yard.wall(centre.x, centre.y, 0.4 if centre.x else 6.4, 0.4 if centre.y else 6.4)
	var door := LurkWall.new()
	door.door = true
	yard.wall(3, 0, 0.2, 5.6).add_child(door)
	var openings := record(door.opened)
	door.opened.connect(func(_by: Node) -> void: door.get_parent().get_child(0).disabled = true)
	var brain: Node = yard.enemy("Guard", 0, 0)
	var blocks := record(brain.blocked)
	brain.suspended = true
	brain.go_to(yard.at(6, 0))
	await until(yard, 5, "being shut in", func() -> bool: return not blocks.is_empty())
	check(openings.is_empty())
	brain.kind.opens = 1
	await until(yard, 5, "the far side", func() -> bool: return not brain.is_going())
	check_equal(openings, [[brain.get_parent(), null, null]])
	check_near(yard.where(brain.get_parent()), Vector2(6, 0), 0.1)


func test_a_packed_enemy_works_far_from_the_origin() -> void:
	await both(_packed)


func _packed(yard: Yard) -> void:
	yard.root.position = yard.at(2000, -2000)
	var brain: Node = yard.enemy("Patroller", 0, 0)
	var body := brain.get_parent()
	brain.patrol = yard.path([Vector2(0, 0), Vector2(3, 0)])
	brain.patrol.reparent(body, false)
	brain.patrol.transform = body.transform.affine_inverse()
	for child in body.get_children():
		child.owner = body
	var scene := PackedScene.new()
	scene.pack(body)
	body.free()
	var copy := scene.instantiate()
	yard.root.add_child(copy)
	var stops := []
	brain = copy.get_node("Brain")
	brain.arrived.connect(func() -> void: stops.append(yard.flat(copy.position).round()))
	await until(yard, 6, "four stops", func() -> bool: return stops.size() == 4)
	check_equal(stops, [Vector2(0, 0), Vector2(3, 0), Vector2(0, 0), Vector2(3, 0)])
