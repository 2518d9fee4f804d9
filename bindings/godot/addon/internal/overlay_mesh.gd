@tool
extends RefCounted
## Paints the core's marks in a 3D world. It uses no node, so it adds nothing to a scene.

const OverlayCanvas = preload("overlay_canvas.gd")

## Keeps marks that lie on the ground from flickering in it.
const LIFT: Vector3 = Vector3(0, 0.02, 0)
## The share of a line's strength that shows through walls.
const X_RAY: float = 0.3

var _mesh: ArrayMesh = ArrayMesh.new()
var _instance: RID
var _plain: StandardMaterial3D = _make_material()
var _lines: StandardMaterial3D = _make_material()


func _init(world: World3D) -> void:
	var through: StandardMaterial3D = _make_material()
	through.no_depth_test = true
	through.albedo_color.a = X_RAY
	_lines.next_pass = through
	_instance = RenderingServer.instance_create2(_mesh.get_rid(), world.scenario)
	RenderingServer.instance_set_transform(_instance, Transform3D(Basis.IDENTITY, LIFT))
	RenderingServer.instance_geometry_set_cast_shadows_setting(
		_instance, RenderingServer.SHADOW_CASTING_SETTING_OFF
	)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		RenderingServer.free_rid(_instance)


## Replaces the picture. Labels are left out. A polygon whose "edged" is false gets no outline.
func paint(marks: Array[Dictionary]) -> void:
	var fills: SurfaceTool = SurfaceTool.new()
	var lines: SurfaceTool = SurfaceTool.new()
	fills.begin(Mesh.PRIMITIVE_TRIANGLES)
	lines.begin(Mesh.PRIMITIVE_LINES)
	for mark: Dictionary in marks:
		var points: PackedVector3Array = mark["points"]
		var colour: Color = mark["colour"]
		if mark["shape"] == LurkCore.MARK_POLYGON:
			# A solid's faces would only hide the wall that they stand for.
			if mark["part"] != LurkCore.DRAW_SOLIDS:
				fills.set_color(OverlayCanvas.fill_of(colour))
				for index: int in OverlayCanvas.triangulate(mark):
					fills.add_vertex(points[index])
			if not mark.get("edged", true):
				continue
			points = OverlayCanvas.edge_round(points)
			colour = OverlayCanvas.edge_of(colour)
		lines.set_color(colour)
		for index: int in range(1, points.size()):
			lines.add_vertex(points[index - 1])
			lines.add_vertex(points[index])
	_mesh.clear_surfaces()
	fills.set_material(_plain)
	lines.set_material(_lines)
	fills.commit(_mesh)
	lines.commit(_mesh)


static func _make_material() -> StandardMaterial3D:
	var material: StandardMaterial3D = StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	material.cull_mode = BaseMaterial3D.CULL_DISABLED
	material.vertex_color_use_as_albedo = true
	material.vertex_color_is_srgb = true
	material.disable_fog = true
	return material
