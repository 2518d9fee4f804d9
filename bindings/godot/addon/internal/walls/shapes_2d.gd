@tool
extends RefCounted
## Godot's 2D shapes as solid defs.

## How far a world boundary reaches from its node, in pixels.
const REACH: float = 4194304.0
## The sides of a stretched circle, whose corners then stand out by 0.03% of its radius.
const SIDES: int = 128


static func describe(shape: Shape2D, frame: Transform2D) -> Array[Dictionary]:
	if shape is RectangleShape2D:
		var half: Vector2 = (shape as RectangleShape2D).size / 2.0
		return [rectangle(-half, half, frame)]
	if shape is CircleShape2D:
		return [_round((shape as CircleShape2D).radius, 0.0, frame)]
	if shape is CapsuleShape2D:
		var capsule: CapsuleShape2D = shape
		return [_round(capsule.radius, capsule.height / 2.0 - capsule.radius, frame)]
	if shape is SegmentShape2D:
		var segment: SegmentShape2D = shape
		return _chains([segment.a, segment.b], frame)
	if shape is ConvexPolygonShape2D:
		return polygon((shape as ConvexPolygonShape2D).points, frame)
	if shape is ConcavePolygonShape2D:
		return _chains((shape as ConcavePolygonShape2D).segments, frame)
	if shape is WorldBoundaryShape2D:
		return _boundary(shape as WorldBoundaryShape2D, frame)
	return []


static func rectangle(low: Vector2, high: Vector2, frame: Transform2D) -> Dictionary:
	if frame.x.y == 0.0 and frame.y.x == 0.0:
		return {&"shape": LurkCore.SHAPE_BOX, &"a": frame * low, &"b": frame * high}
	var corners: PackedVector2Array = [low, Vector2(high.x, low.y), high, Vector2(low.x, high.y)]
	return {&"shape": LurkCore.SHAPE_POLYGON, &"points": frame * corners}


static func polygon(points: PackedVector2Array, frame: Transform2D) -> Array[Dictionary]:
	if points.size() < 3:
		return []
	return [{&"shape": LurkCore.SHAPE_POLYGON, &"points": frame * points}]


static func _round(radius: float, half: float, frame: Transform2D) -> Dictionary:
	if frame.is_conformal():
		return {
			&"shape": LurkCore.SHAPE_CAPSULE if half > 0.0 else LurkCore.SHAPE_CIRCLE,
			&"a": frame * Vector2(0.0, -half),
			&"b": frame * Vector2(0.0, half),
			&"radius": radius * frame.x.length(),
		}
	var points: PackedVector2Array = []
	for side: int in SIDES:
		var way: Vector2 = Vector2.from_angle(TAU * (side + 0.5) / SIDES)
		points.append(way * radius / cos(PI / SIDES) + Vector2(0.0, half * signf(way.y)))
	return polygon(points, frame)[0]


## Segments that follow on from each other make one polyline.
static func _chains(ends: PackedVector2Array, frame: Transform2D) -> Array[Dictionary]:
	var defs: Array[Dictionary] = []
	var chain: PackedVector2Array = []
	for index: int in range(0, ends.size() - 1, 2):
		if chain.is_empty():
			chain.append(ends[index])
		chain.append(ends[index + 1])
		if index + 3 >= ends.size() or ends[index + 2] != ends[index + 1]:
			defs.append({&"shape": LurkCore.SHAPE_POLYLINE, &"points": frame * chain})
			chain = []
	return defs


## The edge has corners at growing distances, so that far ones' rounding does not shift the middle.
## `a` is the middle, which stands for the boundary when the level is measured.
static func _boundary(shape: WorldBoundaryShape2D, frame: Transform2D) -> Array[Dictionary]:
	if shape.normal == Vector2.ZERO:
		return []
	var middle: Vector2 = frame * (shape.normal * shape.distance / shape.normal.length_squared())
	var along: Vector2 = frame.basis_xform(shape.normal.orthogonal()).normalized()
	var back: Vector2 = along.orthogonal() * REACH
	if back.dot(frame.basis_xform(shape.normal)) > 0.0:
		back = -back
	var points: PackedVector2Array = []
	for share: float in [-1.0, -0.03, -0.001, 0.001, 0.03, 1.0]:
		points.append(middle + along * REACH * share)
	points.append_array([points[-1] + back, points[0] + back])
	return [{&"shape": LurkCore.SHAPE_POLYGON, &"points": points, &"a": middle}]
