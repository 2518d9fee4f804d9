@tool
extends RefCounted
## Walkable polygons in the world, in the form that the core takes.

var vertices: PackedVector3Array
var indices: PackedInt32Array
var corner_counts: PackedInt32Array
var costs: PackedFloat32Array
## The radius that they are already shrunk by. Of several, the least.
var radius: float = INF
## In 3D, the highest ledge between them.
var max_step: float


func is_empty() -> bool:
	return corner_counts.is_empty()


func add_polygon(points: PackedVector3Array, cost: float) -> void:
	if points.size() < 3:
		return
	indices.append_array(range(vertices.size(), vertices.size() + points.size()))
	vertices.append_array(points)
	corner_counts.append(points.size())
	costs.append(cost)


func add_mesh(mesh: NavigationMesh, frame: Transform3D, cost: float) -> void:
	var points: PackedVector3Array = frame * mesh.get_vertices()
	for index: int in mesh.get_polygon_count():
		var polygon: PackedVector3Array = []
		for corner: int in mesh.get_polygon(index):
			if corner >= 0 and corner < points.size():
				polygon.append(points[corner])
		add_polygon(polygon, cost)


func add_flat(points: PackedVector2Array, cost: float) -> void:
	var polygon: PackedVector3Array = []
	for point: Vector2 in points:
		polygon.append(Vector3(point.x, point.y, 0.0))
	add_polygon(polygon, cost)


func add_region(region: NavigationPolygon, frame: Transform2D, cost: float) -> void:
	var points: PackedVector2Array = frame * region.get_vertices()
	for index: int in region.get_polygon_count():
		var polygon: PackedVector2Array = []
		for corner: int in region.get_polygon(index):
			if corner >= 0 and corner < points.size():
				polygon.append(points[corner])
		add_flat(polygon, cost)


func get_polygons() -> Array[PackedVector3Array]:
	var polygons: Array[PackedVector3Array] = []
	var first: int = 0
	for count: int in corner_counts:
		polygons.append(vertices.slice(first, first + count))
		first += count
	return polygons


## The core's costs are 1 or more, so Godot's are scaled if any is less.
func to_def() -> Dictionary:
	var least: float = 1.0
	for cost: float in costs:
		least = minf(least, cost)
	var scaled: PackedFloat32Array = []
	for cost: float in costs:
		scaled.append(clampf(cost / maxf(least, 0.01), 1.0, 1e6))
	return {
		"vertices": vertices,
		"indices": indices,
		"corner_counts": corner_counts,
		"costs": scaled,
	}
