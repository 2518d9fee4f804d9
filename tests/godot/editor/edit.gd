@tool
extends EditorPlugin
## Uses the editor as a person would, beside Lurk's plugin. editor.sh starts it.

const LurkPlugin = preload("res://addons/lurk/editor/plugin.gd")
const Preview = preload("res://addons/lurk/editor/preview.gd")

const SCENES: Array[String] = [
	"stealth/stealth", "arena/arena", "arena/ogre", "maze/maze", "maze/angel"
]

var _lurk: LurkPlugin
var _check_count: int


func _ready() -> void:
	await get_tree().process_frame
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	for sibling: Node in get_parent().get_children():
		if sibling is LurkPlugin:
			_lurk = sibling
	if _check(_lurk != null, "the plugin is loaded"):
		await _settle()
		await _test_demos()
		await _test_tuning()
		await _test_volume()
		await _test_switching_off()
	printerr("END: %d checks" % _check_count)
	get_tree().quit()


func _test_demos() -> void:
	printerr("TEST: demos")
	for demo: String in SCENES:
		var path: String = "res://demo/%s.tscn" % demo
		var scene: Node = await _open(path)
		_check(_list_warnings(scene).is_empty(), "%s: %s" % [demo, _list_warnings(scene)])
		var packed: PackedScene = PackedScene.new()
		packed.pack(scene)
		var on_disk: PackedScene = load(path)
		var count: int = on_disk.get_state().get_node_count()
		_check(packed.get_state().get_node_count() == count, demo + " gains no node")
		var cones: int = {"stealth/stealth": 4, "arena/ogre": 1}.get(demo, -1)
		_check(cones < 0 or _find_marks(Lurk.DrawPart.CONES).size() == cones, demo + "'s cones")


func _test_tuning() -> void:
	printerr("TEST: tuning")
	var scene: Node = await _open("res://tests/editor/broken.tscn")
	var sensor: LurkSensor2D = scene.get_node("Guard/Eye")
	var warnings: PackedStringArray = _list_warnings(scene)
	var wanted: String = "Eye: Guard has nothing to see: add a LurkTarget2D to the player."
	_check(warnings == PackedStringArray([wanted]), str(warnings))
	_check(is_equal_approx(_measure_cone(), 90), "the wall clips it: %s" % _measure_cone())
	sensor.sight.set(&"range", 80)
	scene.get_node("Player").add_child(LurkTarget2D.new())
	await _settle()
	_check(absf(_measure_cone() - 80) < 0.1, "it follows its resource: %s" % _measure_cone())
	_check(_list_warnings(scene).is_empty(), "the warning goes")
	get_undo_redo().create_action("Move the wall")
	get_undo_redo().add_do_property(scene.get_node("Wall"), &"position", Vector2(40, 0))
	get_undo_redo().commit_action()
	await _settle()
	_check(is_equal_approx(_measure_cone(), 30), "it follows the wall: %s" % _measure_cone())


func _test_volume() -> void:
	printerr("TEST: volume")
	var scene: Node = await _open("res://tests/editor/ceiling.tscn")
	var bounds: AABB
	for mark: Dictionary in _find_marks(0):
		for point: Vector3 in mark["points"]:
			bounds = bounds.expand(point)
	_check(is_equal_approx(bounds.end.y, 2), "the ceiling clips it: %s" % bounds)
	_check(is_equal_approx(bounds.position.y, -12 * sin(PI / 4)), "it is 90 degrees: %s" % bounds)
	_check(is_equal_approx(bounds.position.z, -12), "it is 12 m long: %s" % bounds)
	_check(_list_warnings(scene).is_empty(), str(_list_warnings(scene)))


func _test_switching_off() -> void:
	printerr("TEST: switching_off")
	var scene: Node = EditorInterface.get_edited_scene_root()
	scene.add_child(LurkWorld.new())
	await _settle()
	_check(_list_warnings(scene).size() == 1, "a base class: %s" % _list_warnings(scene))
	EditorInterface.set_plugin_enabled("lurk", false)
	_check(_list_warnings(scene).is_empty(), "no warning is left to go stale")


func _check(condition: bool, what: String) -> bool:
	_check_count += 1
	if not condition:
		push_error("FAILED: " + what)
	return condition


func _open(path: String) -> Node:
	EditorInterface.open_scene_from_path(path)
	await _settle()
	return EditorInterface.get_edited_scene_root()


## Returns once the plugin has nothing left to do, which also shows that it does come to rest.
func _settle() -> void:
	var quiet_frames: int = 0
	while quiet_frames < 5:
		await get_tree().process_frame
		var is_resting: bool = _lurk._look_timer.is_stopped() and _lurk._advice_timer.is_stopped()
		quiet_frames = quiet_frames + 1 if is_resting else 0


func _list_warnings(scene: Node) -> PackedStringArray:
	var lines: PackedStringArray = []
	for node: Node in scene.find_children("*", "", true, false):
		var script: Script = node.get_script()
		if script and script.is_tool() and node.has_method(&"_get_configuration_warnings"):
			for text: String in node.call(&"_get_configuration_warnings"):
				lines.append("%s: %s" % [node.name, text])
	return lines


func _find_marks(part: int) -> Array[Dictionary]:
	var marks: Array[Dictionary] = []
	for preview: Preview in _lurk.previews.values():
		marks += preview.marks.filter(func(mark: Dictionary) -> bool: return mark["part"] == part)
	return marks


## How far along x the one 2D cone reaches.
func _measure_cone() -> float:
	var reach: float = 0
	for point: Vector2 in _find_marks(Lurk.DrawPart.CONES)[0]["points"]:
		reach = maxf(reach, point.x)
	return reach
