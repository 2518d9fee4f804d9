extends "res://tests/case.gd"
## Plays each demo through its keys.

const Arena = preload("res://demo/arena/arena.gd")
const Hud = preload("res://demo/common/hud.gd")
const Stealth = preload("res://demo/stealth/stealth.gd")
const Walker = preload("res://demo/common/walker.gd")

var _scene: Node
var _hud: Hud


func test_menu_opens_each_demo_and_escape_returns() -> void:
	get_tree().change_scene_to_file("res://demo/menu.tscn")
	await ticks(2)
	for demo: String in ["Stealth", "Arena", "Maze"]:
		(get_tree().current_scene.get_node("%" + demo) as Button).pressed.emit()
		await ticks(3)
		_scene = get_tree().current_scene
		_hud = _scene.get_node("Hud")
		check_equal(_scene.name, demo)
		check_equal(_hud.world.check(), PackedStringArray(), demo + "'s warnings")
		await _tap(KEY_TAB)
		check(_hud.world.debug_parts != 0, "Tab shows the overlay")
		await _tap(KEY_TAB)
		check_equal(_hud.world.debug_parts, 0)
		await _tap(KEY_ESCAPE)
		check_equal(get_tree().current_scene.name, "Menu")


func test_stealth_guards_patrol_and_leave_the_start_alone() -> void:
	await _open("stealth")
	var walked: Dictionary[Node, float] = {}
	var states: Dictionary[String, bool] = {}
	for _second: int in 12:
		await ticks(60)
		for guard: CharacterBody2D in _scene.get_node("Guards").get_children():
			walked[guard] = walked.get(guard, 0.0) + _brain_of(guard).velocity.length()
			states[_brain_of(guard).state] = true
	check_equal(states.keys(), ["patrol"])
	check(walked.values().min() > 250, "each walks: %s" % [walked.values()])
	check("does not see Thief" in _hud.note.text, _hud.note.text)


func test_stealth_thief_is_chased_caught_and_loaded_again() -> void:
	await _open("stealth")
	var thief: Walker = _scene.get_node("Thief")
	var bram: Node2D = _scene.get_node("Guards/Bram")
	var start: Vector2 = thief.position
	await _tap(KEY_K)
	var post: Vector2 = bram.position
	await _walk_to(thief, Vector2(560, 430))
	check(await _until(func() -> bool: return _brain_of(bram).state in ["chase", "attack"], 20))
	check_equal(_brain_of(bram).target, thief)
	await _until(func() -> bool: return _hud.result != "", 20)
	check_equal(_hud.result, "Caught")
	await _tap(KEY_L)
	check_equal(_hud.result, "")
	check_equal(thief.target.health, 100)
	check_near(thief.position, start, 0.01)
	check_near(bram.position, post, 8)
	check_equal(_brain_of(bram).state, "patrol")


func test_stealth_stone_draws_a_guard_that_sneaking_does_not() -> void:
	await _open("stealth")
	var thief: Walker = _scene.get_node("Thief")
	var bram: LurkBrain2D = _brain_of(_scene.get_node("Guards/Bram"))
	thief.position = Vector2(400, 440)
	_press(KEY_SHIFT, true)
	_press(KEY_S, true)
	await ticks(55)
	_press(KEY_S, false)
	_press(KEY_D, true)
	await ticks(5)
	_press(KEY_D, false)
	_press(KEY_SHIFT, false)
	check(thief.position.y > 490, "it has sneaked more than a stride")
	check_equal(bram.state, "patrol")
	await _tap(KEY_SPACE)
	check(await _until(func() -> bool: return bram.state == "investigate", 3), bram.state)
	check_near(bram.target_position, thief.position + Vector2(220, 0), 30)


func test_stealth_is_won_with_every_gem_and_restarts() -> void:
	await _open("stealth")
	var thief: Walker = _scene.get_node("Thief")
	var gate: Node2D = _scene.get_node("Gate")
	thief.target.hidden = true
	_scene.get_node("Guards").process_mode = Node.PROCESS_MODE_DISABLED
	await _walk_to(thief, gate.position)
	check_equal(_hud.result, "", "with no gems")
	for gem: Node2D in _scene.get_node("Gems").get_children():
		await _walk_to(thief, gem.position)
	check_equal((_scene as Stealth).count_gems(), 3)
	await _walk_to(thief, gate.position)
	check_equal(_hud.result, "You got away")
	await _tap(KEY_R)
	check_equal((get_tree().current_scene as Stealth).count_gems(), 0)
	check(not get_tree().paused, "it runs again")


func test_arena_kills_a_player_who_stands_still() -> void:
	await _open("arena")
	await _until(func() -> bool: return _hud.result != "", 40)
	check_equal(_hud.result, "You fell in wave 1")


func test_arena_is_won_with_the_sword() -> void:
	await _open("arena")
	var fighter: Walker = _scene.get_node("Fighter")
	for _turn: int in 1500:
		if _hud.result:
			break
		var enemies: Array[Node] = get_tree().get_nodes_in_group(&"enemies")
		var nearest: Vector2 = Vector2.INF
		for enemy: Node2D in enemies:
			if enemy.position.distance_to(fighter.position) < nearest.distance_to(fighter.position):
				nearest = enemy.position
		_steer(_find_way(fighter, nearest) if enemies else Vector2.ZERO)
		await ticks(2)
		if nearest.distance_to(fighter.position) < 60:
			await _tap(KEY_SPACE)
		fighter.target.heal(1)
	_steer(Vector2.ZERO)
	check_equal((_scene as Arena).wave, 3)
	check_equal(_hud.result, "The arena is yours")


func test_arena_arrows_and_charges_hurt() -> void:
	await _open("arena")
	(_scene.get_node("SpawnTimer") as Timer).stop()
	var target: LurkTarget = _scene.get_node("Fighter/LurkTarget2D")
	var blows: Array[float] = []
	target.damaged.connect(func(_attacker: Node, amount: float) -> void: blows.append(amount))
	var archer: Node2D = Arena.ARCHER.instantiate()
	archer.position = Vector2(300, 0)
	_scene.add_child(archer)
	await _until(func() -> bool: return not blows.is_empty(), 5)
	check_equal(blows, [8.0], "an arrow")
	archer.free()
	var ogre: Node2D = Arena.OGRE.instantiate()
	ogre.position = Vector2(-340, 0)
	_scene.add_child(ogre)
	await _until(func() -> bool: return blows.size() > 1, 8)
	check_equal(blows, [8.0, 25.0], "a charge")
	var reasons: Array = _brain_of(ogre).get_history().map(
		func(change: Dictionary) -> String: return "%s: %s" % [change["from"], change["reason"]]
	)
	check("charge: ran into something" in reasons, str(reasons))
	check(_brain_of(ogre).moves_body, "the brain has its body back")


func test_maze_angel_moves_only_unwatched() -> void:
	await _open("maze")
	var explorer: Node3D = _scene.get_node("Explorer")
	var angel: Node3D = _scene.get_node("Angels/Sorrow")
	_scene.get_node("Angels/Mercy").free()
	_scene.set_process(false)
	var start: Transform3D = angel.transform
	await ticks(120)
	check_equal(angel.transform, start, "while watched")
	_press(KEY_LEFT, true)
	await ticks(45)
	_press(KEY_LEFT, false)
	await ticks(30)
	var gained: float = (
		start.origin.distance_to(explorer.position) - angel.position.distance_to(explorer.position)
	)
	check(gained > 2, "unwatched, it came %s nearer" % gained)
	await _until(func() -> bool: return _hud.result != "", 15)
	check_equal(_hud.result, "Turned to stone")


func test_maze_fog_frees_an_angel_and_embers_win() -> void:
	await _open("maze")
	var explorer: Node3D = _scene.get_node("Explorer")
	var angel: Node3D = _scene.get_node("Angels/Sorrow")
	explorer.position = Vector3(4, 0, 13.75)
	explorer.rotation.y = -PI / 2
	angel.position = Vector3(24, 0, 13.75)
	await ticks(150)
	check_near(angel.position.distance_to(explorer.position), 14.5, 0.3, "at the fog's edge")
	for place: Node3D in _scene.get_node("Embers").get_children() + [_scene.get_node("Exit")]:
		check_equal(_hud.result, "")
		explorer.position = place.position
		await ticks(3)
	check_equal(_hud.result, "You got out")


func _open(demo: String) -> void:
	get_tree().change_scene_to_file("res://demo/%s/%s.tscn" % [demo, demo])
	await ticks(3)
	_scene = get_tree().current_scene
	_hud = _scene.get_node("Hud")


func _brain_of(body: Node) -> LurkBrain2D:
	return body.get_node("LurkBrain2D")


func _press(code: Key, is_down: bool) -> void:
	if Input.is_physical_key_pressed(code) != is_down:
		var key: InputEventKey = InputEventKey.new()
		key.keycode = code
		key.physical_keycode = code
		key.pressed = is_down
		Input.parse_input_event(key)
		Input.flush_buffered_events()


func _tap(code: Key) -> void:
	_press(code, true)
	_press(code, false)
	await ticks(3)


func _steer(way: Vector2) -> void:
	_press(KEY_A, way.x < -0.38)
	_press(KEY_D, way.x > 0.38)
	_press(KEY_W, way.y < -0.38)
	_press(KEY_S, way.y > 0.38)


func _find_way(body: Node2D, goal: Vector2) -> Vector2:
	for point: Vector2 in LurkWorld2D.of(body).find_path(body.position, goal):
		if point.distance_to(body.position) > 6:
			return body.position.direction_to(point)
	return Vector2.ZERO


func _walk_to(body: Node2D, goal: Vector2) -> void:
	for _turn: int in 500:
		if body.position.distance_to(goal) < 10 or _hud.result:
			break
		_steer(_find_way(body, goal))
		await ticks(2)
	_steer(Vector2.ZERO)


func _until(condition: Callable, seconds: int) -> bool:
	for _tick: int in 60 * seconds:
		if condition.call():
			return true
		await ticks(1)
	return false
