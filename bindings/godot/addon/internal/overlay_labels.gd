@tool
extends RefCounted
## Writes the labels among the core's marks over a viewport, at one size whatever the camera does.

const FONT_SIZE: int = 13
const OUTLINE_SIZE: int = 4
## From a label's point to its baseline, in pixels.
const RAISE: float = 28.0

## Where each label of the latest picture is in the viewport, by its text.
var places: Dictionary[String, Vector2] = {}

var _canvas: RID = RenderingServer.canvas_create()
var _item: RID = RenderingServer.canvas_item_create()
var _viewport_id: int


func _init(viewport: Viewport) -> void:
	_viewport_id = viewport.get_instance_id()
	var rid: RID = viewport.get_viewport_rid()
	RenderingServer.viewport_attach_canvas(rid, _canvas)
	# Above the world's own canvas, and beneath a CanvasLayer such as the game's HUD.
	RenderingServer.viewport_set_canvas_stacking(rid, _canvas, 0, 1 << 20)
	RenderingServer.canvas_item_set_parent(_item, _canvas)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		RenderingServer.free_rid(_item)
		RenderingServer.free_rid(_canvas)


func paint(marks: Array[Dictionary]) -> void:
	RenderingServer.canvas_item_clear(_item)
	places.clear()
	var viewport: Viewport = instance_from_id(_viewport_id)
	if not viewport or not viewport.is_inside_tree():
		return
	var font: Font = ThemeDB.fallback_font
	var align: HorizontalAlignment = HORIZONTAL_ALIGNMENT_LEFT
	for mark: Dictionary in marks:
		if mark["shape"] != LurkCore.MARK_LABEL:
			continue
		var at: Vector2 = _project(viewport, mark["points"][0])
		if not viewport.get_visible_rect().has_point(at):
			continue
		var text: String = mark["text"]
		var colour: Color = mark["colour"]
		places[text] = at
		at = (at - Vector2(font.get_string_size(text, align, -1, FONT_SIZE).x / 2, RAISE)).round()
		font.draw_string_outline(_item, at, text, align, -1, FONT_SIZE, OUTLINE_SIZE, Color.BLACK)
		font.draw_string(_item, at, text, align, -1, FONT_SIZE, colour)


## Infinite for a point that no camera has before it.
static func _project(viewport: Viewport, point: Variant) -> Vector2:
	if point is Vector2:
		return viewport.canvas_transform * point
	var place: Vector3 = point
	var camera: Camera3D = viewport.get_camera_3d()
	if not camera or camera.is_position_behind(place):
		return Vector2.INF
	return camera.unproject_position(place)
