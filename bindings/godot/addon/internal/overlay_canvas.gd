@tool
extends RefCounted
## Paints the core's marks on a 2D world. It uses no node, so it adds nothing to a scene.

var _item: RID = RenderingServer.canvas_item_create()
var _material: CanvasItemMaterial = CanvasItemMaterial.new()


func _init(world: World2D) -> void:
	_material.light_mode = CanvasItemMaterial.LIGHT_MODE_UNSHADED
	RenderingServer.canvas_item_set_parent(_item, world.canvas)
	RenderingServer.canvas_item_set_material(_item, _material.get_rid())
	RenderingServer.canvas_item_set_z_index(_item, RenderingServer.CANVAS_ITEM_Z_MAX)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		RenderingServer.free_rid(_item)


## Replaces the picture. Labels are left out.
func paint(marks: Array[Dictionary]) -> void:
	RenderingServer.canvas_item_clear(_item)
	for mark: Dictionary in marks:
		var points: PackedVector2Array = mark["points"]
		var colour: Color = mark["colour"]
		if points.size() < 2:
			continue
		if mark["shape"] == LurkCore.MARK_POLYGON:
			var indices: PackedInt32Array = triangulate(mark)
			if not indices.is_empty():
				var fill: PackedColorArray = [fill_of(colour)]
				RenderingServer.canvas_item_add_triangle_array(_item, indices, points, fill)
			points = edge_round(points)
			colour = edge_of(colour)
		RenderingServer.canvas_item_add_polyline(_item, points, [colour])


## The closed line round a polygon, in 2D or 3D. A fan that goes all the way round has a rim that
## ends where it began, and needs no line to its middle.
static func edge_round(outline: Array) -> Array:
	if outline.size() > 3 and outline[1] == outline[-1]:
		return outline.slice(1)
	return outline + [outline[0]]


## The core's colours suit a blank background. Here the game must show through several at once.
static func fill_of(colour: Color) -> Color:
	return Color(colour, minf(colour.a / 3, 0.2))


static func edge_of(colour: Color) -> Color:
	return Color(colour, minf(2.5 * colour.a, 1))


## Three indices for each triangle of a polygon mark, in 2D or 3D.
static func triangulate(mark: Dictionary) -> PackedInt32Array:
	var points: Variant = mark["points"]
	# Only a 2D solid can be more intricate than a fan from its first point.
	if points is PackedVector2Array and mark["part"] == LurkCore.DRAW_SOLIDS:
		var outline: PackedVector2Array = points
		return Geometry2D.triangulate_polygon(outline)
	var indices: PackedInt32Array = []
	for corner: int in range(2, len(points)):
		indices.append_array([0, corner - 1, corner])
	return indices
