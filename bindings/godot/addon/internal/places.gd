@tool
extends RefCounted
## Where nodes are, in 2D and 3D alike. A vector here is a Vector3, whose z is 0 in 2D.

const PIXELS_PER_METRE: float = 32.0


static func widen(vector: Variant) -> Vector3:
	if vector is Vector2:
		var flat: Vector2 = vector
		return Vector3(flat.x, flat.y, 0)
	return vector


static func is_spatial(node: Node, is_3d: bool) -> bool:
	return node is Node3D if is_3d else node is Node2D


## The nearest ancestor that has a place, or null.
static func holder_of(node: Node, is_3d: bool) -> Node:
	var holder: Node = node.get_parent()
	while holder and not is_spatial(holder, is_3d):
		holder = holder.get_parent()
	return holder


static func transform_of(node: Node) -> Transform3D:
	if node is Node3D:
		return (node as Node3D).global_transform
	return widen_transform((node as Node2D).global_transform)


static func widen_transform(flat: Transform2D) -> Transform3D:
	return Transform3D(widen(flat.x), widen(flat.y), Vector3.BACK, widen(flat.origin))


static func position_of(node: Node) -> Vector3:
	return transform_of(node).origin


static func set_position(node: Node, position: Vector3) -> void:
	if node is Node3D:
		(node as Node3D).global_position = position
	else:
		(node as Node2D).global_position = Vector2(position.x, position.y)


## The way that a node faces, in its own frame.
static func ahead_of(node: Node) -> Vector3:
	return Vector3.FORWARD if node is Node3D else Vector3.RIGHT


static func forward_of(node: Node) -> Vector3:
	return transform_of(node).basis * ahead_of(node)


static func world_of(node: Node, is_3d: bool) -> Resource:
	var viewport: Viewport = node.get_viewport()
	if is_3d:
		return viewport.find_world_3d()
	return viewport.find_world_2d()


## Whether it is a physics object that is no part of the level.
static func is_mobile(node: Node) -> bool:
	if node is CollisionObject2D:
		return node is not StaticBody2D
	return node is CollisionObject3D and node is not StaticBody3D
