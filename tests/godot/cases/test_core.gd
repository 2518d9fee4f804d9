extends "res://tests/case.gd"
## The native class: its conversions, its errors, its hooks and its tracking of nodes.

const SQUARE: PackedVector3Array = [
	Vector3(0, 0, 0), Vector3(4, 0, 0), Vector3(4, 0, 4), Vector3(0, 0, 4)
]

## Hooks reach the core through this, so that no Callable holds a reference to it.
var _core: LurkCore
var _calls: Array = []
var _guard := 0
var _player := 0


class Listener:
	extends Node

	var calls := 0

	func on_state(_actor: int, _state: String, _phase: int, _seconds: float) -> void:
		calls += 1

	func classify(_observers: Variant, _targets: Variant, _attitudes: Variant) -> PackedInt32Array:
		return [LurkCore.FRIENDLY]


func test_a_def_is_laid_over_defaults_and_a_change_over_present_values() -> void:
	_open({"units_per_metre": 32})
	var actor := _core.add_actor({&"name": "Wächter", "user": -5, "sight_points": [Vector2(1, 2)]})
	check(_core.set_actor(actor, {"layers": LurkCore.ALL_LAYERS, "hidden": true}))
	var def := _core.get_actor(actor)
	check_equal(def.name, "Wächter")
	check_equal(def.user, -5)
	check_equal(def.layers, 0xFFFFFFFF)
	check_equal(def.hidden, true)
	check_equal(def.perceivable, true)
	check_equal(def.sight_points, PackedVector2Array([Vector2(1, 2)]))
	var in_pixels: float = def.radius
	_open()
	check_near(_core.get_actor(_core.add_actor({})).radius * 32, in_pixels, 1e-5)


func test_vectors_go_in_as_either_and_come_out_as_the_worlds() -> void:
	_open()
	var actor := _core.add_actor({"position": Vector3(1, 2, 0)})
	check_equal(_core.get_actor(actor).position, Vector2(1, 2))
	_core.set_patrol(actor, PackedVector3Array([Vector3(1, 2, 0), Vector3(3, 4, 0)]))
	check_equal(_core.get_patrol(actor), PackedVector2Array([Vector2(1, 2), Vector2(3, 4)]))
	_open({"space": LurkCore.SPACE_3D})
	actor = _core.add_actor({"position": Vector2(1, 2)})
	check_equal(_core.get_actor(actor).position, Vector3(1, 2, 0))
	_core.set_patrol(actor, PackedVector2Array([Vector2(1, 2)]))
	check_equal(_core.get_patrol(actor), PackedVector3Array([Vector3(1, 2, 0)]))


func test_a_rotation_in_2d_is_radians() -> void:
	_open()
	var wall := _core.add_solid(
		{"shape": LurkCore.SHAPE_SEGMENT, "a": Vector2.ZERO, "b": Vector2(4, 0), "rotation": PI / 2}
	)
	check_near(_core.get_solid(wall).rotation, PI / 2, 1e-6)
	var hit := _core.cast_ray(Vector2(-1, 3), Vector2(3, 3))
	check_equal(hit.solid, wall)
	check_equal(hit.point, Vector2(0, 3))
	check_equal(hit.normal, Vector2(-1, 0))
	_core.move_solid(wall, Vector2.ZERO, -PI / 2)
	check(_core.test_line(Vector2(-1, 3), Vector2(1, 3), null))
	check(not _core.test_line(Vector2(-1, -3), Vector2(1, -3), null))


func test_counts_are_filled_in_from_arrays() -> void:
	_open({"space": LurkCore.SPACE_3D})
	var halves := PackedInt32Array([0, 1, 2, 0, 2, 3])
	var by_triangles := _core.add_navmesh({"vertices": SQUARE, "indices": halves})
	check_near(_core.get_navmesh(by_triangles).area, 16, 1e-5)
	var whole := _core.add_navmesh(
		{
			"vertices": SQUARE,
			"indices": PackedInt32Array([0, 1, 2, 3]),
			"corner_counts": PackedInt32Array([4]),
			"costs": PackedFloat32Array([2]),
		}
	)
	var path := _core.find_path(whole, Vector3(1, 0, 1), Vector3(3, 0, 1))
	check_equal(path.points, PackedVector3Array([Vector3(1, 0, 1), Vector3(3, 0, 1)]))
	check_equal(path.outcome, LurkCore.PATH_COMPLETE)
	var mesh := _core.add_solid({"shape": LurkCore.SHAPE_MESH, "points": SQUARE, "indices": halves})
	var surface: PackedVector3Array = _core.get_solid_surface(mesh)
	check_equal(surface.size(), 6)


func test_a_long_list_comes_whole() -> void:
	_open()
	var added := PackedInt64Array()
	for i in 1500:
		added.append(_core.add_solid({"a": Vector2(i, 0), "b": Vector2(i + 0.5, 1)}))
	var listed := _core.get_solids()
	listed.sort()
	added.sort()
	check_equal(listed, added)


func test_results_and_events_have_the_names_of_their_members() -> void:
	_open_with_a_guard()
	check_equal(_core.find_percept(_guard, _player), null)
	_core.step(0.1)
	var percepts: Array[Dictionary] = _core.get_percepts(_guard)
	check_equal(percepts, [_core.find_percept(_guard, _player)])
	check_equal(percepts[0].position, Vector2(3, 0))
	check_equal(percepts[0].current, true)
	var keys := [LurkCore.EVENT_NOTICED, _guard, _player, LurkCore.SENSE_SIGHT, LurkCore.HOSTILE, 0]
	check_equal(_core.get_event_keys(), PackedInt64Array(keys))
	check_equal(keys.size(), LurkCore.EVENT_KEYS)
	check_equal(_core.get_event(0).at, Vector2(3, 0))
	var cone := _core.draw({"parts": LurkCore.DRAW_CONES})[0]
	check_equal(cone.points[0], Vector2.ZERO)
	check_equal(typeof(cone.colour), TYPE_COLOR)


func test_typed_and_untyped_calls_agree() -> void:
	_open_with_a_guard()
	var guard: int = _guard
	var player: int = _player
	var typed: Dictionary = _core.why(guard, player)
	check_equal(typed.distance, 3.0)
	check_equal(_core.call(&"why", guard, player), typed)
	check_equal(_core.call(&"version"), _core.version())
	check_equal(_core.call(&"test_line", Vector2.ZERO, Vector2.ONE), true)


func test_every_setting_of_a_kind_goes_back_in_as_it_came_out() -> void:
	_open()
	var kind := _core.add_stock_kind("ours", "guard")
	for def_name: String in ["actor", "sight", "hearing", "enemy", "attack", "movement", "health"]:
		var settings := _core.get_settings(kind, def_name)
		check(_core.set_settings(kind, def_name, settings), def_name)
		check_equal(_core.get_settings(kind, def_name), settings)
	check(not _core.get_settings(kind, "sight").has("mount"))
	_core.remove_settings(kind, "hearing")
	check(not _core.has_settings(kind, "hearing"))


func test_a_failure_is_pushed_unless_the_core_is_quiet() -> void:
	var core := LurkCore.new()
	expect_error("step: there is no world")
	check(not core.step(0.1))
	core.set_quiet(true)
	check(not core.create_world({"threads": 0}))
	check("threads" in core.get_error(), core.get_error())


func test_bad_input_is_refused_by_name() -> void:
	_open()
	_core.set_quiet(true)
	_refused(_core.add_actor({"tem": 1}), 'no field "tem"')
	_refused(_core.add_actor({3: 1}), "key of a def must be a String, not int")
	_refused(_core.add_actor({"team": -1}), "team is -1")
	_refused(_core.add_actor({"team": 1 << 32}), "team is 4294967296")
	_refused(_core.add_actor({"team": 1.5}), "team must be an int, not float")
	_refused(_core.add_actor({"hidden": null}), "hidden must be a bool, not null")
	_refused(_core.add_actor({"radius": NAN}), "radius")
	_refused(_core.add_actor({"position": Vector2i.ONE}), "position must be a Vector2")
	_refused(_core.add_actor({"sight_points": [1]}), "sight_points must be a Vector2")
	_refused(_core.add_actor({"sight_point_count": 9}), 'no field "sight_point_count"')
	var tiles := {"shape": LurkCore.SHAPE_TILES, "columns": 3, "rows": 2}
	_refused(_core.add_solid(tiles), "tiles")
	tiles.tiles = PackedByteArray([1, 1, 1])
	_refused(_core.add_solid(tiles), "tiles has 3 elements, and needs 6")
	_refused(_core.add_solid({"indices": PackedInt32Array([0, 1])}), "no multiple of 3")
	_refused(_core.add_solid({"indices": PackedByteArray([0])}), "must be a PackedInt32Array")
	var costs := PackedFloat32Array([1])
	var halves := PackedInt32Array([0, 1, 2, 0, 2, 3])
	_refused(_core.add_navmesh({"vertices": SQUARE, "indices": halves, "costs": costs}), "needs 2")
	_refused(_core.set_hearing(1, 5), "def must be a Dictionary, not int")
	_refused(_core.get_event(0), "no event 0")
	_refused(_core.get_settings(0, "smell"), 'no def called "smell"')
	_refused(_core.get_machine(7), "7 is not the id of an actor with a brain")
	_refused(_core.create_chart(), "already")
	check_equal(_core.get_percepts(0).get_typed_builtin(), TYPE_DICTIONARY)


func test_the_world_survives_values_of_any_type_in_any_method() -> void:
	var odd := [null, -1, 0, 1 << 62, NAN, "", {}, [], Vector2.INF, Callable()]
	var random := RandomNumberGenerator.new()
	random.seed = 8
	for has_world: bool in [false, true]:
		_open_with_a_guard()
		var core := _core if has_world else LurkCore.new()
		core.set_quiet(true)
		var values := odd.duplicate()
		values += [_guard, _player, 1, 1.0, true, "idle", Vector2.ONE, PackedByteArray([1])]
		for method in ClassDB.class_get_method_list(&"LurkCore", true):
			var method_name: String = method.name
			for _try in 0 if method_name == "set_quiet" else 30:
				var arguments := []
				for argument: Dictionary in method.args:
					var suited := values.filter(
						func(value: Variant) -> bool: return typeof(value) == argument.type
					)
					var from := suited if suited and argument.type != TYPE_NIL else values
					arguments.append(from[random.randi() % from.size()])
				core.callv(method_name, arguments)
	check(_core.step(0.1), _core.get_error())
	check(_core.restore_snapshot(_core.save_snapshot([]), true), _core.get_error())


func test_a_snapshot_carries_its_note_and_a_restore_keeps_hooks() -> void:
	_open_with_a_guard()
	var saved := _core.save_snapshot(PackedByteArray([4, 2]))
	check_equal(_core.find_snapshot_note(saved), PackedByteArray([4, 2]))
	_core.track(_player, _add(Node2D.new()), LurkCore.FACE_NODE, Vector3.ZERO, Vector3.RIGHT)
	_core.read_poses(0)
	_core.set_occluder(_answer.bind(PackedByteArray([1])))
	check(_core.restore_snapshot(saved, true))
	_core.read_poses(0)
	check_equal(_core.get_actor(_player).position, Vector2(3, 0))
	check_equal(_verdict(), LurkCore.VERDICT_BLOCKED_BY_HOOK)
	check(_core.set_occluder(Callable()))
	check_equal(_verdict(), LurkCore.VERDICT_SEEN)
	saved[saved.size() >> 1] ^= 1
	expect_error("find_snapshot_note")
	check_equal(_core.find_snapshot_note(saved), null)


func test_an_occluder_gets_the_lines_and_a_wrong_answer_blocks_them() -> void:
	_open_with_a_guard()
	_core.set_occluder(_answer.bind(PackedByteArray([0])))
	check_equal(_verdict(), LurkCore.VERDICT_SEEN)
	var want := [
		PackedInt64Array([_guard]),
		PackedInt64Array([_player]),
		PackedVector2Array([Vector2.ZERO]),
		PackedVector2Array([Vector2(3, 0)]),
		PackedInt64Array([LurkCore.ALL_LAYERS]),
	]
	check_equal(_calls, want)
	_core.set_quiet(true)
	for wrong: Variant in [null, PackedByteArray(), PackedByteArray([0, 0]), [0], false]:
		_core.set_occluder(_answer.bind(wrong))
		check_equal(_verdict(), LurkCore.VERDICT_BLOCKED_BY_HOOK, str(wrong))
	_core.set_occluder(func() -> void: pass)
	check_equal(_verdict(), LurkCore.VERDICT_BLOCKED_BY_HOOK)
	check("must take" in _core.get_error())


func test_a_freed_callable_is_skipped() -> void:
	_open_with_a_guard()
	var listener := Listener.new()
	var kind := _core.add_stock_kind("ours", "enemy")
	_core.add_state(kind, "idle", {"hook": listener.on_state})
	_core.set_brain(_guard, kind)
	_core.set_classifier(listener.classify)
	_core.step(0.1)
	check_equal(listener.calls, 2)
	check_equal(_core.get_percepts(_guard)[0].attitude, LurkCore.FRIENDLY)
	listener.free()
	check(_core.step(0.1))
	check_equal(_core.get_percepts(_guard)[0].attitude, LurkCore.HOSTILE)


func test_a_lone_machine_is_usable_from_its_first_hook() -> void:
	_open_with_a_chart(
		func(_actor: int, state: String, phase: int, _seconds: float) -> void:
			_calls.append([state, phase, _core.get_machine(0).state])
			if state == "a" and phase == LurkCore.PHASE_ENTER:
				_core.request_state(0, "b", "at once")
	)
	_core.create_machine()
	check_equal(_core.get_history(0)[0].reason, "at once")
	check(_core.step_machine(0, 0.5))
	var want := [["a", 0, "a"], ["a", 2, "a"], ["b", 0, "b"], ["b", 1, "b"]]
	check_equal(_calls, want)


func test_a_hook_may_drop_the_last_reference_to_the_core() -> void:
	var drop := func(_actor: int, _state: String, phase: int, _seconds: float) -> void:
		_calls.append(phase)
		if phase == LurkCore.PHASE_UPDATE:
			_core = null
	_open_with_a_chart(drop)
	_core.create_machine()
	var id := _core.get_instance_id()
	check(_core.step_machine(0, 0.1))
	check(not is_instance_id_valid(id))
	check_equal(_calls, [LurkCore.PHASE_ENTER, LurkCore.PHASE_UPDATE], "no hook while it is freed")
	_open_with_a_guard()
	var kind := _core.add_stock_kind("ours", "enemy")
	_core.add_state(kind, "idle", {"hook": drop})
	_core.set_brain(_guard, kind)
	_core.set_brain(_player, kind)
	id = _core.get_instance_id()
	check(_core.step(0.1))
	check(not is_instance_id_valid(id))
	check_equal(_calls.size(), 4, "the step is finished")


func test_a_state_may_remove_its_actor_but_not_step_the_world() -> void:
	_open_with_a_guard()
	var hook := func(actor: int, _state: String, phase: int, _seconds: float) -> void:
		_calls.append(phase)
		if phase == LurkCore.PHASE_UPDATE:
			check(not _core.step(0.1))
			check(_core.remove_actor(actor))
		check(_core.read_poses(0))
	var kind := _core.add_stock_kind("ours", "enemy")
	_core.add_state(kind, "idle", {"hook": hook})
	_core.set_brain(_guard, kind)
	_core.track(_guard, _add(Node2D.new()), LurkCore.FACE_NODE, Vector3.ZERO, Vector3.RIGHT)
	expect_error("lurk_step")
	check(_core.step(0.1))
	check_equal(_calls, [LurkCore.PHASE_ENTER, LurkCore.PHASE_UPDATE, LurkCore.PHASE_EXIT])
	check(not _core.exists(_guard))


func test_tracking_reads_global_poses_and_measures_velocity() -> void:
	_open_with_a_guard()
	var parent: Node2D = _add(Node2D.new())
	parent.transform = Transform2D(PI / 2, Vector2(10, 0))
	var node := Node2D.new()
	parent.add_child(node)
	node.position = Vector2(2, 0)
	_core.track(_guard, node, LurkCore.FACE_NODE, Vector3(1, 0, 0), Vector3.RIGHT)
	_core.track(_player, node, LurkCore.FACE_VELOCITY, Vector3.ZERO, Vector3.RIGHT)
	_core.read_poses(0.5)
	_check_pose(_guard, Vector2(10, 3), Vector2.DOWN, Vector2.ZERO)
	parent.position.x = 9
	_core.read_pose(_guard)
	_check_pose(_guard, Vector2(9, 3), Vector2.DOWN, Vector2.ZERO)
	_check_pose(_player, Vector2(10, 2), Vector2.RIGHT, Vector2.ZERO)
	_core.read_poses(0.5)
	_check_pose(_player, Vector2(9, 2), Vector2.LEFT, Vector2(-2, 0))
	_core.track(_guard, node, LurkCore.FACE_GIVEN, Vector3.ZERO, Vector3.RIGHT)
	_core.set_facing(_guard, Vector2.UP)
	_core.read_poses(0)
	_check_pose(_guard, Vector2(9, 2), Vector2.UP, Vector2(-2, 0))


func test_a_node_in_3d_faces_minus_z_and_a_fall_turns_nobody() -> void:
	_open({"space": LurkCore.SPACE_3D})
	var node: Node3D = _add(Node3D.new())
	node.rotation.y = PI / 2
	var by_node := _core.add_actor({})
	var by_velocity := _core.add_actor({})
	_core.track(by_node, node, LurkCore.FACE_NODE, Vector3(0, -1, -2), Vector3.FORWARD)
	_core.track(by_velocity, node, LurkCore.FACE_VELOCITY, Vector3.ZERO, Vector3.FORWARD)
	_core.read_poses(1)
	node.position = Vector3(0, -5, 1)
	_core.read_poses(1)
	_check_pose(by_node, Vector3(-2, -6, 1), Vector3.LEFT, node.position)
	_check_pose(by_velocity, node.position, Vector3.BACK, node.position)
	node.position += Vector3(0.01, -5, 0)
	_core.read_poses(1)
	_check_pose(by_velocity, node.position, Vector3.BACK, Vector3(0.01, -5, 0))
	expect_error("node must be a Node3D")
	_core.track(by_node, _add(Node2D.new()), LurkCore.FACE_NODE, Vector3.ZERO, Vector3.FORWARD)


func test_a_node_that_cannot_be_read_harms_no_other() -> void:
	_open()
	var nodes: Array[Node2D] = []
	var actors: Array[int] = []
	for i in 40:
		nodes.append(_add(Node2D.new()))
		actors.append(_core.add_actor({}))
		nodes[i].position.x = i + 1
	for i in 40:
		_core.track(
			actors[i * 7 % 40], nodes[i * 7 % 40], LurkCore.FACE_NODE, Vector3.ZERO, Vector3.RIGHT
		)
	nodes[0].free()
	stage.remove_child(nodes[1])
	nodes[2].position.x = 1e20
	nodes[3].position.x = NAN
	expect_error("too far away, or its place is not a number")
	expect_error("too far away, or its place is not a number")
	check(_core.read_poses(0.1))
	check(_core.read_poses(0.1))
	for i in 40:
		check_equal(_core.get_actor(actors[i]).position, Vector2(0 if i < 4 else i + 1, 0))
	nodes[1].free()


func _open(def := {}) -> void:
	_core = LurkCore.new()
	_core.create_world(def)
	_calls = []


func _open_with_a_guard() -> void:
	_open()
	_guard = _core.add_actor({"team": 1})
	_player = _core.add_actor({"team": 2, "position": Vector2(3, 0)})
	_core.add_sensor(_guard, {})


func _open_with_a_chart(hook: Callable) -> void:
	_core = LurkCore.new()
	_core.create_chart()
	_core.add_state(0, "a", {"hook": hook})
	_core.add_state(0, "b", {"hook": hook})
	_calls = []


func _add(node: Node) -> Node:
	stage.add_child(node)
	return node


func _verdict() -> int:
	return _core.why(_guard, _player).verdict


func _answer(
	observers: Variant, targets: Variant, eyes: Variant, to: Variant, layers: Variant, with: Variant
) -> Variant:
	_calls = [observers, targets, eyes, to, layers]
	return with


func _refused(result: Variant, words: String) -> void:
	check(not result, "a result despite: " + words)
	check(words in _core.get_error(), "%s lacks: %s" % [_core.get_error(), words])


func _check_pose(actor: int, place: Variant, facing: Variant, velocity: Variant) -> void:
	var def := _core.get_actor(actor)
	check_near(def.position, place, 1e-5, "position")
	check_near(def.facing.normalized(), facing, 1e-5, "facing")
	check_near(def.velocity, velocity, 1e-5, "velocity")
