@tool
extends RefCounted
## Measures solid defs, and says whether they hold a point. It asks a world of its own.

const Places = preload("../places.gd")

## A point that is nearer to the surface than this, in metres, is on a wall and not in it.
const DEPTH: float = 0.002
## A way out of a mesh that is unlikely to run along an edge.
const WAY_OUT: Vector3 = Vector3(0.5377, 0.7312, 0.4198)

var _is_3d: bool
var _core: LurkCore
var _def: Dictionary
var _solid: int


func _init(is_3d: bool) -> void:
	_is_3d = is_3d


## A world boundary, which has both `points` and `a`, counts as that one point.
static func measure(def: Dictionary) -> AABB:
	if def.has(&"a"):
		var box: AABB = AABB(Places.widen(def[&"a"]), Vector3.ZERO)
		var radius: float = def.get(&"radius", 0.0)
		return box.expand(Places.widen(def.get(&"b", def[&"a"]))).grow(radius)
	var bounds: AABB = AABB(Places.widen(def[&"points"][0]), Vector3.ZERO)
	for point: Variant in def[&"points"]:
		bounds = bounds.expand(Places.widen(point))
	return bounds


## A mesh holds nothing unless `is_closed`.
func holds(def: Dictionary, point: Vector3, is_closed: bool) -> bool:
	var is_mesh: bool = def[&"shape"] == LurkCore.SHAPE_MESH
	if def[&"shape"] == LurkCore.SHAPE_POLYLINE or (is_mesh and not is_closed):
		return false
	_load(def)
	var depth: float = DEPTH if _is_3d else DEPTH * Places.PIXELS_PER_METRE
	for axis: int in 3 if _is_3d else 2:
		var step: Vector3 = Basis.IDENTITY[axis] * depth
		for from: Vector3 in [point - step, point + step]:
			var to: Vector3 = from * 2.0 - point
			if (not _is_in_mesh(from)) if is_mesh else _core.test_line(from, to):
				return false
	return true


func _load(def: Dictionary) -> void:
	if is_same(def, _def):
		return
	if not _core:
		_core = LurkCore.new()
		_core.create_world({&"space": int(_is_3d)})
	if _solid:
		_core.remove_solid(_solid)
	_def = def
	_solid = _core.add_solid(def)


## From inside a closed surface, a way out crosses it an odd number of times.
func _is_in_mesh(point: Vector3) -> bool:
	var info: Dictionary = _core.get_solid(_solid)
	var size: Vector3 = info["max"] - info["min"]
	var end: Vector3 = point + WAY_OUT * (size.length() + 1.0)
	var is_inside: bool = false
	var hit: Dictionary = _core.cast_ray(point, end, null)
	while hit["solid"]:
		is_inside = not is_inside
		var crossing: Vector3 = hit["point"]
		hit = _core.cast_ray(crossing.move_toward(end, 1e-4 + crossing.length() * 1e-6), end, null)
	return is_inside
