@tool
extends "prop_part.gd"
## What LurkView2D and LurkView3D share.

const FARTHEST := float(LurkCore.MAX_COORDINATE)
## A margin that makes a view look all round.
const ALL_ROUND := 180.0

## The camera's vertical angle, aspect and far plane.
var _lens: Vector3
var _is_perspective := true


func _init(own_node: Node, in_3d: bool) -> void:
	super(own_node, in_3d)
	_noun = "view"
	_marks = LurkCore.DRAW_VIEWS


func _has_moved() -> bool:
	var camera := node.get_parent() as Camera3D
	if not is_3d or not camera:
		_lens = Vector3(75.0, 16.0 / 9.0, FARTHEST)
		_is_perspective = true
		return super()
	var frame := camera.get_camera_transform()
	var lens := Vector3(camera.fov, _aspect_of(camera), camera.far)
	if camera.keep_aspect == Camera3D.KEEP_WIDTH:
		lens.x = rad_to_deg(2.0 * atan(tan(deg_to_rad(lens.x) / 2.0) / lens.y))
	var is_perspective := camera.projection == Camera3D.PROJECTION_PERSPECTIVE
	var is_news := frame != _frame or lens != _lens or is_perspective != _is_perspective
	_frame = frame
	_lens = lens
	_is_perspective = is_perspective
	return is_news


func _describe() -> Dictionary:
	var def := {"owner": _owner_id, "follows": false, "position": _frame.origin}
	for field: String in ["enabled", "margin", "min_light", "far_distance"]:
		def[field] = node.get(field)
	def["blocking_layers"] = _get_layers()
	var forward := -_frame.basis.z if is_3d else _frame.basis.x
	if forward:
		def["forward"] = forward
	if is_3d:
		_describe_lens(def)
	else:
		def["fov"] = node.get(&"fov")
	return def


func _describe_lens(def: Dictionary) -> void:
	def["up"] = _frame.basis.y
	def["fov"] = clampf(_lens.x, 1.0, 179.9)
	def["aspect"] = _lens.y
	# The far plane is flat, so the picture's corners reach farther than its middle.
	var slope := tan(deg_to_rad(_lens.x) / 2.0)
	var reach := minf(_lens.z * Vector3(slope * _lens.y, slope, 1.0).length(), FARTHEST)
	var fog: float = def["far_distance"]
	def["far_distance"] = minf(fog, reach) if fog > 0.0 else reach
	if not _is_perspective:
		def["margin"] = ALL_ROUND


static func _aspect_of(camera: Camera3D) -> float:
	var size := camera.get_viewport().get_visible_rect().size
	if Engine.is_editor_hint():
		size.x = ProjectSettings.get_setting("display/window/size/viewport_width")
		size.y = ProjectSettings.get_setting("display/window/size/viewport_height")
	return clampf(size.x / size.y, 0.01, 100.0) if size.x > 0.0 and size.y > 0.0 else 1.0
