@tool
extends RefCounted
## The nodes that give a collision object its shapes.


static func is_holder(node: Object) -> bool:
	if node is CollisionShape2D or node is CollisionPolygon2D:
		return true
	return node is CollisionShape3D or node is CollisionPolygon3D


## What the core is to watch a holder as.
static func sort_of(holder: Object) -> int:
	if holder is Node3D:
		return LurkCore.AS_SHAPE_3D if holder is CollisionShape3D else LurkCore.AS_POLYGON_3D
	return LurkCore.AS_SHAPE_2D if holder is CollisionShape2D else LurkCore.AS_POLYGON_2D
