@tool
extends "source.gd"
## The walls of the root of a tree of CSG shapes.

const Shapes3D = preload("shapes_3d.gd")


func _init(ledger: Ledger, new_node: Node) -> void:
	super(ledger, new_node)
	_is_closed = true


func _watch_node() -> void:
	unwatch()
	_watch(node, LurkCore.AS_CSG)


func _read() -> void:
	var csg: CSGShape3D = node as CSGShape3D
	var faces: PackedVector3Array = []
	if csg.get_base().is_valid():
		faces = _get_faces(csg)
	# Godot builds its collision at the end of the frame. Until then, sight would pass through.
	if faces.is_empty() and csg.use_collision and csg.has_method(&"_update_shape"):
		csg.call(&"_update_shape")
		faces = _get_faces(csg)
	_watch_node()
	_put(0, Shapes3D.mesh(Transform3D(_basis) * faces))


func _get_faces(csg: CSGShape3D) -> PackedVector3Array:
	var shape: ConcavePolygonShape3D = csg.bake_collision_shape() if csg.use_collision else null
	return shape.get_faces() if shape else PackedVector3Array()
