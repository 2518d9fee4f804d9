extends "res://tests/case.gd"
## Configuration warnings, as the editor plugin asks for them.

const Advice = preload("res://addons/lurk/internal/advice.gd")
const Space = preload("res://addons/lurk/internal/space.gd")


func test_a_sound_level_has_none() -> void:
	_add_guard(LurkBrain2D.new())
	_add_player()
	_add_wall(Vector2(100, 0))
	check_equal(_list(stage), [])


func test_an_enemy_alone_is_not_nagged() -> void:
	var brain: LurkBrain2D = LurkBrain2D.new()
	brain.kind = LurkAngel2D.new()
	var guard: Node = _add_guard(brain)
	guard.add_child(LurkSensor2D.new())
	check_equal(_list(guard), [])
	_add_wall(Vector2(100, 0))
	check_equal(_list(stage), [], "in a level that spawns its player")
	_add_player()
	_expect(brain, "Nothing can watch Guard, so it never freezes: add a LurkView2D to the player.")


func test_a_player_without_a_target_is_warned_of() -> void:
	var sensor: LurkSensor2D = LurkSensor2D.new()
	_add_guard(sensor)
	var player: CharacterBody2D = CharacterBody2D.new()
	stage.add_child(player)
	_expect(sensor, "Guard has nothing to see: add a LurkTarget2D to the player.")
	player.add_child(LurkTarget2D.new())
	check_equal(_list(stage), [])


func test_a_player_on_the_enemys_team_is_warned_of() -> void:
	var brain: LurkBrain2D = LurkBrain2D.new()
	_add_guard(brain)
	_add_player().team = 1
	_expect(brain, "Nobody is hostile to Guard: it needs a team other than 0, and the player a")


func test_an_eye_in_a_wall_is_that_sensors_fault() -> void:
	var guard: Node = _add_guard(LurkSensor2D.new())
	var buried: LurkSensor2D = LurkSensor2D.new()
	buried.position = Vector2(100, 0)
	guard.add_child(buried)
	_add_wall(Vector2(100, 0))
	_expect(buried, "is inside Crate, so it is blind: move it out of the wall")


func test_layers_are_numbered_as_in_the_inspector() -> void:
	var world: LurkWorld2D = LurkWorld2D.new()
	world.blocking_layers = 0b110
	stage.add_child(world)
	_add_wall(Vector2.ZERO)
	var text: String = (
		"No wall blocks sight: the world's blocking layers are 2+3, and the walls are on 1."
	)
	_expect(world, text)
	check_equal(world.check(), PackedStringArray([text]))


func test_a_2d_range_in_metres_is_warned_of() -> void:
	var sensor: LurkSensor2D = LurkSensor2D.new()
	sensor.sight = LurkSight2D.new()
	sensor.sight.set(&"range", 10)
	_add_guard(sensor).add_child(LurkBrain2D.new())
	_expect(sensor, "in 2D, lengths are in pixels.")


func test_a_node_with_no_body_is_warned_of() -> void:
	for node: Node in [LurkTarget2D.new(), LurkTarget3D.new(), LurkBrain3D.new()]:
		stage.add_child(node)
		_expect(node, "Its parent must be" if node is LurkBrain else "It has no body.")
		node.free()


func test_a_brain_on_a_plain_node_is_warned_of() -> void:
	var body: Node2D = Node2D.new()
	var brain: LurkBrain2D = LurkBrain2D.new()
	body.add_child(brain)
	stage.add_child(body)
	expect_error("CharacterBody2D")
	_expect(brain, "Its parent must be a CharacterBody2D")


func test_a_node_of_a_base_class_is_warned_of() -> void:
	for node: Node in [LurkWorld.new(), LurkTarget.new(), LurkBrain.new()]:
		var guard: Node = _add_guard(node)
		_expect(node, "is only a base class")
		guard.free()


func test_a_base_kind_is_warned_of_and_one_of_the_other_dimension_is_refused() -> void:
	var brain: LurkBrain2D = LurkBrain2D.new()
	brain.set(&"kind", LurkGuard3D.new())
	check_equal(brain.kind, null, "Godot refuses it")
	brain.kind = LurkKind2D.new()
	_add_guard(brain)
	_expect(brain, "Its kind is only a base class")


func test_a_team_that_is_overruled_is_warned_of() -> void:
	var target: LurkTarget2D = LurkTarget2D.new()
	var brain: LurkBrain2D = LurkBrain2D.new()
	brain.name = "Brain"
	_add_guard(target).add_child(brain)
	_expect(target, "Its team, 2, is ignored: Brain puts this body on team 1.")
	target.team = 1
	check_equal(_list(stage), [])


func test_a_second_target_or_brain_is_warned_of() -> void:
	for script: GDScript in [LurkTarget2D, LurkBrain2D]:
		var first: Node = script.new()
		var second: Node = script.new()
		_add_guard(first).add_child(second)
		_expect(second, "Its body already has a %s." % script.get_global_name())
		first.get_parent().free()


func test_a_world_that_another_replaces_is_warned_of() -> void:
	var first: LurkWorld3D = LurkWorld3D.new()
	stage.add_child(first)
	stage.add_child(LurkWorld2D.new())
	check_equal(_list(stage), [], "one for each dimension")
	stage.add_child(LurkWorld3D.new())
	_expect(first, "The scene has another LurkWorld3D")


func _add_guard(child: Node) -> Node:
	var guard: CharacterBody2D = CharacterBody2D.new()
	guard.name = "Guard"
	guard.add_child(child)
	stage.add_child(guard)
	return guard


func _add_player() -> LurkTarget2D:
	var player: CharacterBody2D = CharacterBody2D.new()
	var target: LurkTarget2D = LurkTarget2D.new()
	player.position = Vector2(200, 0)
	player.add_child(target)
	stage.add_child(player)
	return target


func _add_wall(at: Vector2) -> void:
	var wall: StaticBody2D = StaticBody2D.new()
	var collision: CollisionShape2D = CollisionShape2D.new()
	collision.shape = RectangleShape2D.new()
	wall.name = "Crate"
	wall.position = at
	wall.add_child(collision)
	stage.add_child(wall)


## Each warning in the scene, as its node and its text.
func _list(scene: Node) -> Array:
	for space: Space in Space.list():
		Advice.give(space, scene)
	var found: Array = []
	for node: Node in scene.find_children("*", "", true, false):
		if node.has_method(&"_get_configuration_warnings"):
			for text: String in node.call(&"_get_configuration_warnings"):
				found.append([node, text])
	return found


## The scene has just one warning, which is on `node` and holds `text`.
func _expect(node: Node, text: String) -> void:
	var found: Array = _list(stage)
	var is_right: bool = found.size() == 1 and found[0][0] == node and text in found[0][1]
	check(is_right, "%s: %s" % [text, found])
