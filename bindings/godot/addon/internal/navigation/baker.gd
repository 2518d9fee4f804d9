@tool
extends RefCounted
## Makes ground with Godot's own bakers.

const Ground = preload("ground.gd")
const Source = preload("../walls/source.gd")
const Walls = preload("../walls/walls.gd")

## The highest ledge that is walked up, in metres.
const MAX_STEP: float = 0.4
const CELL_HEIGHT: float = 0.1
## A larger level gets coarser voxels, to bound the time of a bake.
const MAX_COLUMNS: float = 1000000.0
## How far above its floor a vertex of one of Godot's meshes may float, in metres.
const MAX_FLOAT: float = 1.0


## The surfaces of the fixed walls.
static func gather_3d(walls: Walls) -> NavigationMeshSourceGeometryData3D:
	var core: LurkCore = walls.ledger.core
	var geometry: NavigationMeshSourceGeometryData3D = NavigationMeshSourceGeometryData3D.new()
	var faces: PackedVector3Array = []
	for source: Source in walls.sources.values():
		for solid: int in source.get_solids():
			var info: Dictionary = core.get_solid(solid)
			if not _is_fixed(info):
				continue
			var surface: PackedVector3Array = core.get_solid_surface(solid)
			# Godot's triangles run clockwise. Those of a mesh may face either way.
			if info["shape"] == LurkCore.SHAPE_MESH:
				faces.append_array(surface)
			surface.reverse()
			faces.append_array(surface)
	if not faces.is_empty():
		geometry.add_faces(faces, Transform3D.IDENTITY)
	return geometry


## The ground on those surfaces, within the box. Any thread may call it.
static func bake_3d(
	geometry: NavigationMeshSourceGeometryData3D, box: AABB, radius: float, height: float
) -> Ground:
	return _bake(geometry, box, radius, height, MAX_STEP) if geometry.has_data() else Ground.new()


## Godot's baker takes a filled shape for hollow, and so finds ground inside it.
static func drop_buried(core: LurkCore, ground: Ground) -> Ground:
	var open: Ground = Ground.new()
	open.max_step = ground.max_step
	var filter: Dictionary = {"blocks": LurkCore.BLOCKS_MOVEMENT}
	for polygon: PackedVector3Array in ground.get_polygons():
		var above: Vector3 = _find_centre(polygon) + Vector3.UP * MAX_STEP
		var hit: Dictionary = core.cast_ray(above, above + Vector3.UP * 0.01, filter)
		var solid: int = hit["solid"]
		if not (solid and hit["fraction"] == 0.0 and _is_fixed(core.get_solid(solid))):
			open.add_polygon(polygon, 1.0)
	return open


## The union of the polygons, and in 3D shrunk by `margin` more.
static func merge(ground: Ground, is_3d: bool, margin: float) -> Ground:
	var merged: Ground = _merge_3d(ground, margin) if is_3d else _merge_2d(ground)
	merged.max_step = ground.max_step
	_copy_costs(ground, merged, is_3d)
	return merged


## The vertices, laid on the walls beneath them.
static func lower(core: LurkCore, vertices: PackedVector3Array) -> PackedVector3Array:
	var filter: Dictionary = {"blocks": LurkCore.BLOCKS_MOVEMENT}
	var known: Dictionary[Vector3, Vector3] = {}
	var lowered: PackedVector3Array = []
	for vertex: Vector3 in vertices:
		if not known.has(vertex):
			var hit: Dictionary = core.cast_ray(vertex, vertex + Vector3.DOWN * MAX_FLOAT, filter)
			var below: Vector3 = hit["point"] if hit["solid"] else vertex
			known[vertex] = Vector3(vertex.x, below.y, vertex.z)
		lowered.append(known[vertex])
	return lowered


static func _is_fixed(info: Dictionary) -> bool:
	var blocks: int = info["blocks"]
	var is_solid: bool = info["enabled"] and info["layers"] and blocks & LurkCore.BLOCKS_MOVEMENT
	return is_solid and not info["movable"] and not info["actor"]


static func _bake(
	geometry: NavigationMeshSourceGeometryData3D,
	box: AABB,
	radius: float,
	height: float,
	step: float,
) -> Ground:
	var cell: float = maxf(0.05, sqrt(box.size.x * box.size.z / MAX_COLUMNS))
	# A whole number of cells to the radius, as Godot rounds it up.
	var cells: int = clampi(floori(radius / cell), 1, 3)
	cell = maxf(cell, radius / cells)
	var rise: float = maxf(CELL_HEIGHT, box.size.y / 8000.0)
	var mesh: NavigationMesh = NavigationMesh.new()
	mesh.cell_size = cell
	mesh.cell_height = rise
	mesh.agent_radius = cell * (cells - 1e-6) if radius > 0.0 else 0.0
	mesh.agent_height = rise * (maxi(3, floori(height / rise + 0.01)) - 1e-6)
	mesh.agent_max_climb = rise * (floori(step / rise + 0.01) + 1e-6)
	mesh.edge_max_error = 1.0
	mesh.edge_max_length = 0.0
	mesh.region_min_size = 0.0
	mesh.filter_low_hanging_obstacles = true
	mesh.filter_walkable_low_height_spans = true
	mesh.filter_baking_aabb = box
	NavigationServer3D.bake_from_source_geometry_data(mesh, geometry)
	var ground: Ground = Ground.new()
	ground.add_mesh(mesh, Transform3D.IDENTITY, 1.0)
	ground.max_step = step
	return ground


static func _merge_3d(ground: Ground, margin: float) -> Ground:
	var faces: PackedVector3Array = []
	var box: AABB = AABB(ground.vertices[0], Vector3.ZERO)
	for polygon: PackedVector3Array in ground.get_polygons():
		for index: int in polygon.size():
			box = box.expand(polygon[index])
			if index >= 2:
				faces.append_array([polygon[0], polygon[index - 1], polygon[index]])
				faces.append_array([polygon[0], polygon[index], polygon[index - 1]])
	var geometry: NavigationMeshSourceGeometryData3D = NavigationMeshSourceGeometryData3D.new()
	geometry.add_faces(faces, Transform3D.IDENTITY)
	return _bake(geometry, box.grow(1.0), margin, 0.5, maxf(ground.max_step, MAX_STEP))


static func _merge_2d(ground: Ground) -> Ground:
	var geometry: NavigationMeshSourceGeometryData2D = NavigationMeshSourceGeometryData2D.new()
	for polygon: PackedVector3Array in ground.get_polygons():
		var outline: PackedVector2Array = _flatten(polygon, false)
		if Geometry2D.is_polygon_clockwise(outline):
			outline.reverse()
		geometry.add_traversable_outline(outline)
	var region: NavigationPolygon = NavigationPolygon.new()
	region.agent_radius = 0.0
	NavigationServer2D.bake_from_source_geometry_data(region, geometry)
	var merged: Ground = Ground.new()
	merged.add_region(region, Transform2D.IDENTITY, 1.0)
	return merged


## Each merged polygon takes the cost of one that held its centre.
static func _copy_costs(from: Ground, to: Ground, is_3d: bool) -> void:
	var centres: PackedVector3Array = []
	for polygon: PackedVector3Array in to.get_polygons():
		centres.append(_find_centre(polygon))
	var flat_centres: PackedVector2Array = _flatten(centres, is_3d)
	var polygons: Array[PackedVector3Array] = from.get_polygons()
	for index: int in polygons.size():
		if from.costs[index] == 1.0:
			continue
		var outline: PackedVector2Array = _flatten(polygons[index], is_3d)
		var level: float = _find_centre(polygons[index]).y
		for other: int in centres.size():
			if Geometry2D.is_point_in_polygon(flat_centres[other], outline):
				if not is_3d or absf(centres[other].y - level) < 2.0 * MAX_FLOAT:
					to.costs[other] = from.costs[index]


static func _flatten(points: PackedVector3Array, is_3d: bool) -> PackedVector2Array:
	var flat: PackedVector2Array = []
	for point: Vector3 in points:
		flat.append(Vector2(point.x, point.z if is_3d else point.y))
	return flat


static func _find_centre(polygon: PackedVector3Array) -> Vector3:
	var sum: Vector3 = Vector3.ZERO
	for point: Vector3 in polygon:
		sum += point
	return sum / polygon.size()
