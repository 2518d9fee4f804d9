@tool
extends "prop_part.gd"
## What LurkSmoke2D and LurkSmoke3D share.


func _init(own_node: Node, in_3d: bool) -> void:
	super(own_node, in_3d)
	_noun = "smoke"
	_marks = LurkCore.DRAW_SMOKE


func _find_owner() -> Actor:
	return null


func _describe() -> Dictionary:
	if not node.get(&"enabled"):
		return {}
	var def := {"depth": node.get(&"depth"), "radius": 0.0}
	var size := Places.widen(node.get(&"box_size")).abs()
	if size:
		var box := _frame * AABB(-size / 2.0, size)
		return def.merged({"a": box.position, "b": box.end})
	var basis := _frame.basis
	var scale := maxf(maxf(basis.x.length(), basis.y.length()), basis.z.length() if is_3d else 0.0)
	var radius: float = node.get(&"radius")
	var length: float = node.get(&"length")
	def["radius"] = radius * scale
	if not def["radius"]:
		return {}
	var half := basis.x * length / 2.0
	return def.merged({"a": _frame.origin - half, "b": _frame.origin + half})
