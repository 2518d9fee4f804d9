@tool
extends RefCounted
## Godot's 3D shapes as solid defs.

const Frames = preload("frames.gd")

## How far a world boundary reaches from its node, in metres.
const REACH: float = 8192.0
## The sides and rings of a stretched round shape, which then stands out by 0.7% of its radius.
const SIDES: int = 40
const RINGS: int = 20
const MAX_HULL_POINTS: int = LurkCore.MAX_HULL_POINTS


static func describe(shape: Shape3D, frame: Transform3D) -> Array[Dictionary]:
	if shape is BoxShape3D:
		var half: Vector3 = (shape as BoxShape3D).size / 2.0
		if Frames.is_diagonal(frame.basis):
			return [{&"shape": LurkCore.SHAPE_BOX, &"a": frame * -half, &"b": frame * half}]
		return hull(frame * corners(-half, half))
	if shape is SphereShape3D:
		return _round((shape as SphereShape3D).radius, 0.0, frame)
	if shape is CapsuleShape3D:
		var capsule: CapsuleShape3D = shape
		return _round(capsule.radius, capsule.height / 2.0 - capsule.radius, frame)
	if shape is CylinderShape3D:
		var cylinder: CylinderShape3D = shape
		return _cylinder(cylinder.radius, cylinder.height / 2.0, frame)
	if shape is ConvexPolygonShape3D:
		return hull(frame * (shape as ConvexPolygonShape3D).points)
	if shape is ConcavePolygonShape3D:
		return mesh(frame * (shape as ConcavePolygonShape3D).get_faces())
	if shape is HeightMapShape3D:
		return _height_map(shape as HeightMapShape3D, frame)
	if shape is WorldBoundaryShape3D:
		return _boundary((shape as WorldBoundaryShape3D).plane, frame)
	return []


static func corners(low: Vector3, high: Vector3) -> PackedVector3Array:
	var points: PackedVector3Array = []
	for x: float in [low.x, high.x]:
		for y: float in [low.y, high.y]:
			points.append_array([Vector3(x, y, low.z), Vector3(x, y, high.z)])
	return points


static func hull(points: PackedVector3Array) -> Array[Dictionary]:
	if points.is_empty():
		return []
	if points.size() <= MAX_HULL_POINTS:
		return [{&"shape": LurkCore.SHAPE_HULL, &"points": points}]
	return _split_hull(points)


## Each three of the points are a triangle.
static func mesh(faces: PackedVector3Array) -> Array[Dictionary]:
	if faces.size() < 3:
		return []
	var indices: PackedInt32Array = range(faces.size() - faces.size() % 3)
	return [{&"shape": LurkCore.SHAPE_MESH, &"points": faces, &"indices": indices}]


## Each part is the hull of some of the faces and one shared corner, so together they fill it.
static func _split_hull(points: PackedVector3Array) -> Array[Dictionary]:
	var shape: ConvexPolygonShape3D = ConvexPolygonShape3D.new()
	shape.points = points
	var faces: PackedVector3Array = shape.get_debug_mesh().get_faces()
	var defs: Array[Dictionary] = []
	for first: int in range(0, faces.size(), MAX_HULL_POINTS - 1):
		defs.append_array(hull(faces.slice(first, first + MAX_HULL_POINTS - 1) + faces.slice(0, 1)))
	return defs


static func _round(radius: float, half: float, frame: Transform3D) -> Array[Dictionary]:
	if frame.basis.is_conformal():
		var kind: int = LurkCore.SHAPE_CAPSULE if half > 0.0 else LurkCore.SHAPE_SPHERE
		return [_upright(kind, radius, half, frame)]
	var points: PackedVector3Array = []
	for ring: int in RINGS:
		var way: Vector2 = Vector2.from_angle(PI * (ring + 0.5) / RINGS)
		var place: Vector2 = way * radius / cos(PI / 2.0 / RINGS)
		points.append_array(_ring(place.y, place.x + half * signf(way.x)))
	return hull(frame * points)


static func _cylinder(radius: float, half: float, frame: Transform3D) -> Array[Dictionary]:
	var basis: Basis = frame.basis
	basis.y = basis.y.normalized() * basis.x.length()
	if half > 0.0 and basis.is_conformal():
		return [_upright(LurkCore.SHAPE_CYLINDER, radius, half, frame)]
	return hull(frame * (_ring(radius, -half) + _ring(radius, half)))


static func _upright(kind: int, radius: float, half: float, frame: Transform3D) -> Dictionary:
	return {
		&"shape": kind,
		&"a": frame * Vector3(0.0, -half, 0.0),
		&"b": frame * Vector3(0.0, half, 0.0),
		&"radius": radius * frame.basis.x.length(),
	}


static func _ring(radius: float, y: float) -> PackedVector3Array:
	var points: PackedVector3Array = []
	for side: int in SIDES:
		var way: Vector2 = Vector2.from_angle(TAU * side / SIDES) * radius / cos(PI / SIDES)
		points.append(Vector3(way.x, y, way.y))
	return points


## A mesh, because Godot splits its cells along the other diagonal and has holes where a height is
## NaN.
static func _height_map(shape: HeightMapShape3D, frame: Transform3D) -> Array[Dictionary]:
	var heights: PackedFloat32Array = shape.map_data
	var width: int = shape.map_width
	var points: PackedVector3Array = []
	var indices: PackedInt32Array = []
	for z: int in shape.map_depth:
		for x: int in width:
			var here: int = z * width + x
			points.append(Vector3(x, heights[here] if is_finite(heights[here]) else 0.0, z))
			if x == 0 or z == 0 or not is_finite(heights[here - 1] + heights[here - width]):
				continue
			for corner: int in [here - width - 1, here]:
				if is_finite(heights[corner]):
					indices.append_array([corner, here - 1, here - width])
	if indices.is_empty():
		return []
	points = frame.translated_local(Vector3(1 - width, 0.0, 1 - shape.map_depth) / 2.0) * points
	return [{&"shape": LurkCore.SHAPE_MESH, &"points": points, &"indices": indices}]


## `a` is the middle of its face, which stands for the boundary when the level is measured.
static func _boundary(plane: Plane, frame: Transform3D) -> Array[Dictionary]:
	if plane.normal == Vector3.ZERO:
		return []
	var placed: Plane = frame * plane.normalized()
	var up: Vector3 = placed.normal
	var side: Vector3 = up.cross(Basis.IDENTITY[up.abs().min_axis_index()]).normalized()
	var face: Transform3D = Transform3D(side, up, side.cross(up), placed.project(frame.origin))
	var points: PackedVector3Array = corners(-Vector3.ONE * REACH, Vector3(REACH, 0.0, REACH))
	return [{&"shape": LurkCore.SHAPE_HULL, &"points": face * points, &"a": face.origin}]
