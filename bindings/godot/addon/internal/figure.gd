@tool
extends RefCounted
## The disc or upright capsule that stands for a body, measured from its collision shapes.

const Figure = preload("figure.gd")
const Places = preload("places.gd")

## For a body with no shapes, in metres.
const DEFAULT_RADIUS: float = 0.4
const DEFAULT_HEIGHT: float = 1.8

var radius: float
var height: float
## In the body's own frame: its middle in 2D, and its feet in 3D.
var offset: Vector3
## The body's, rounded so that turning it does not seem to resize it.
var scale: Vector3

var _bounds: AABB
var _has_bounds: bool


## Returns whether the figure has changed. While every shape is disabled, it stays as it was.
func measure(body: Node) -> bool:
	var before: Array = [radius, height, offset, scale]
	scale = Places.transform_of(body).basis.get_scale().snappedf(1.0 / 1024)
	if body is Node2D:
		scale.x = absf(scale.x)  # A mirrored basis has every sign turned, but in 2D only y flips.
	_has_bounds = false
	if body is CollisionObject2D:
		_cover_2d(body as CollisionObject2D)
	elif body is CollisionObject3D:
		_cover_3d(body as CollisionObject3D)
	elif body is GeometryInstance3D:
		_cover((body as GeometryInstance3D).get_aabb())
	if _has_bounds:
		_fit(body)
	elif radius == 0:
		radius = DEFAULT_RADIUS * (1.0 if body is Node3D else Places.PIXELS_PER_METRE)
		height = DEFAULT_HEIGHT
	return before != [radius, height, offset, scale]


## False only if this figure was measured from shapes, and they give another size or middle.
func has_size_of(other: Figure) -> bool:
	return not _has_bounds or [radius, height, offset] == [other.radius, other.height, other.offset]


func _fit(body: Node) -> void:
	var size: Vector3 = _bounds.size * scale.abs()
	offset = _bounds.get_center()
	if body is Node3D:
		radius = maxf(size.x, size.z) / 2
		height = size.y
		offset.y = _bounds.position.y
	else:
		radius = maxf(size.x, size.y) / 2


func _cover(box: AABB) -> void:
	if box.has_surface():
		_bounds = _bounds.merge(box) if _has_bounds else box
		_has_bounds = true


func _cover_2d(body: CollisionObject2D) -> void:
	for holder: int in body.get_shape_owners():
		if body.is_shape_owner_disabled(holder):
			continue
		var frame: Transform2D = body.shape_owner_get_transform(holder)
		for index: int in body.shape_owner_get_shape_count(holder):
			var rect: Rect2 = frame * body.shape_owner_get_shape(holder, index).get_rect()
			_cover(AABB(Places.widen(rect.position), Places.widen(rect.size)))


func _cover_3d(body: CollisionObject3D) -> void:
	for holder: int in body.get_shape_owners():
		if body.is_shape_owner_disabled(holder):
			continue
		var frame: Transform3D = body.shape_owner_get_transform(holder)
		for index: int in body.shape_owner_get_shape_count(holder):
			_cover(frame * _box_of(body.shape_owner_get_shape(holder, index)))


static func _box_of(shape: Shape3D) -> AABB:
	var size: Vector3
	if shape is BoxShape3D:
		size = (shape as BoxShape3D).size
	elif shape is SphereShape3D:
		size = Vector3.ONE * 2 * (shape as SphereShape3D).radius
	elif shape is CapsuleShape3D:
		var capsule: CapsuleShape3D = shape
		size = Vector3(2 * capsule.radius, capsule.height, 2 * capsule.radius)
	elif shape is CylinderShape3D:
		var cylinder: CylinderShape3D = shape
		size = Vector3(2 * cylinder.radius, cylinder.height, 2 * cylinder.radius)
	else:
		return shape.get_debug_mesh().get_aabb()
	return AABB(-size / 2, size)
