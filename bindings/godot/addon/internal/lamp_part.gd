@tool
extends "prop_part.gd"
## What LurkLamp2D and LurkLamp3D share.


func _init(own_node: Node, in_3d: bool) -> void:
	super(own_node, in_3d)
	_noun = "lamp"
	_marks = LurkCore.DRAW_LAMPS


func _describe() -> Dictionary:
	var def := {"owner": _owner_id, "range": node.get(&"range")}
	for field: String in ["enabled", "brightness", "fov"]:
		def[field] = node.get(field)
	def["blocking_layers"] = _get_layers()
	var frame := _frame
	if _owner:
		_owner.refresh()
		frame = _frame_of_owner().inverse() * frame
	def["position"] = frame.origin
	var direction := -frame.basis.z if is_3d else frame.basis.x
	if direction:
		def["direction"] = direction
	return def


## An actor's frame is level, and has +x ahead. Taking "ahead" from the body makes a torch turn with
## a brain that does not turn its body.
func _frame_of_owner() -> Transform3D:
	var body := _owner.get_body()
	var ahead := Places.forward_of(body)
	var origin := Places.transform_of(body) * _owner.figure.offset
	if is_3d:
		return Transform3D(Basis(Vector3.UP, atan2(-ahead.z, ahead.x)), origin)
	return Transform3D(Basis(Vector3.BACK, atan2(ahead.y, ahead.x)), origin)
