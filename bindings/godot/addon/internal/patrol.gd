@tool
extends RefCounted
## Turns a Path2D or Path3D into a brain's patrol, and keeps up with it.

const Places = preload("places.gd")

const MAX_POINTS := LurkCore.MAX_PATROL_POINTS
## An open path is walked there and back, so all but its ends count twice.
const MAX_OPEN_POINTS := 33
## A curve gets a point wherever it has turned by this many degrees, or by more if that is too many.
const BEND := 10.0

var _path_id: int
var _curve: Resource
var _frame: Transform3D
var _is_stale: bool
var _turns_round: bool


func get_path() -> Node:
	return instance_from_id(_path_id)


func set_path(path: Node) -> void:
	_path_id = path.get_instance_id() if path else 0
	touch()


func touch() -> void:
	_is_stale = true


## `is_on`: the kind itself turns round at the ends.
func set_turns_round(is_on: bool) -> void:
	_is_stale = _is_stale or is_on != _turns_round
	_turns_round = is_on


func find_problems() -> PackedStringArray:
	var curve: Resource = get_path().get(&"curve") if get_path() else null
	var corners := _list_corners(curve)
	if get_path() and corners.is_empty():
		return ["Its patrol has no points."]
	if corners.size() > _limit_for(curve):
		return ["Its patrol has over %d points, so some are left out." % _limit_for(curve)]
	return []


## Cheap unless the path has changed.
func update(core: LurkCore, actor: int, body: Node) -> void:
	if not _path_id and not _is_stale:
		return
	var path := get_path()
	if not path:
		set_path(null)
	elif not path.is_inside_tree():
		return
	var curve: Resource = path.get(&"curve") if path else null
	_watch(curve)
	var frame := Places.transform_of(path) if path else _frame
	# A path that the body carries would run ahead of it for ever.
	if not _is_stale and (frame == _frame or body.is_ancestor_of(path)):
		return
	_is_stale = false
	_frame = frame
	_give(core, actor, curve)


## After a restore: the saved patrol holds if the body carries its path.
func resume(body: Node) -> void:
	_is_stale = not (get_path() and body.is_ancestor_of(get_path()))


func _watch(curve: Resource) -> void:
	if curve == _curve:
		return
	if _curve:
		_curve.changed.disconnect(touch)
	_curve = curve
	if curve:
		curve.changed.connect(touch)
	touch()


func _give(core: LurkCore, actor: int, curve: Resource) -> void:
	var corners := _list_corners(curve)
	var points := _sample(curve, corners)
	if _is_closed(curve):
		if not _turns_round:
			points.resize(points.size() - 1)
	elif not _turns_round:
		for i in range(points.size() - 2, 0, -1):
			points.append(points[i])
	var placed := _frame * points
	core.set_patrol(actor, placed)
	for i in points.size():
		if points[i] not in corners:
			core.set_patrol_point(actor, i, placed[i], Vector3.ZERO, 0.0)


func _limit_for(curve: Resource) -> int:
	if _turns_round:
		return MAX_POINTS
	return MAX_POINTS + 1 if _is_closed(curve) else MAX_OPEN_POINTS


func _sample(curve: Resource, corners: PackedVector3Array) -> PackedVector3Array:
	var limit := _limit_for(curve)
	if corners.size() > limit:
		var some := PackedVector3Array()
		for i in limit:
			some.append(corners[roundi(i * (corners.size() - 1.0) / (limit - 1))])
		return some
	var bend := BEND
	while bend < 180.0 and corners.size() > 1:
		var points := PackedVector3Array()
		for point: Variant in curve.call(&"tessellate", 5, bend):
			points.append(Places.widen(point))
		if points.size() <= limit:
			return points
		bend *= 1.5
	return corners.duplicate()


## The control points. Those of a closed path end with the first again.
static func _list_corners(curve: Resource) -> PackedVector3Array:
	var corners := PackedVector3Array()
	var count: int = curve.get(&"point_count") if curve else 0
	for i in count:
		corners.append(Places.widen(curve.call(&"get_point_position", i)))
	if count > 1 and curve is Curve3D and (curve as Curve3D).closed:
		corners.append(corners[0])
	return corners


static func _is_closed(curve: Resource) -> bool:
	var corners := _list_corners(curve)
	return corners.size() > 2 and corners[0].is_equal_approx(corners[-1])
