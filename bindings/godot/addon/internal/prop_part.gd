@tool
extends "part.gd"
## What views, lamps and smoke share: one thing in the core that follows its node.

const Places = preload("places.gd")

## The thing's id, which is the subject of its debug marks. 0 while it has none.
var id: int

## "view", "lamp" or "smoke".
var _noun: String
## The draw flag of its marks.
var _marks: int
var _owner: Actor
var _owner_id: int
var _frame: Transform3D


func _init(own_node: Node, in_3d: bool) -> void:
	super(own_node, in_3d)
	is_prop = true


func apply() -> void:
	space.watch_bodies(self, true)
	_owner = _find_owner()
	_owner_id = _owner.id if _owner else 0
	_forget_if_gone()
	_has_moved()
	_write()


func withdraw() -> void:
	_remove()
	_owner = null


func check_bodies() -> void:
	var found := _find_owner()
	if (found.id if found else 0) != _owner_id:
		touch()


func keep_up() -> void:
	if id and _has_moved():
		_write()


func restore(_saved: Variant) -> void:
	id = 0


## The points of its first debug mark, or an empty Array.
func get_outline() -> Variant:
	if not get_core():
		return []
	space.refresh()
	for mark: Dictionary in space.core.draw({"parts": _marks}):
		if mark["subject"] == id:
			return mark["points"]
	return []


## Notes where it is now, and returns whether that is news.
func _has_moved() -> bool:
	var last := _frame
	_frame = Places.transform_of(node)
	return _frame != last


## Its def, or an empty one if it is not to be in the core.
func _describe() -> Dictionary:
	return {}


func _find_owner() -> Actor:
	var found := space.find_actor(node)
	return found if found and found.id and found.is_perceivable() else null


func _get_layers() -> int:
	return node.get(&"blocking_layers") if node.get(&"own_layers") else LurkCore.WORLD_LAYERS


func _write() -> void:
	if not _frame.is_finite():
		return
	var def := _describe()
	if def.is_empty():
		_remove()
	elif id:
		space.core.call("set_" + _noun, id, def)
	else:
		id = space.core.call("add_" + _noun, def)


## The core removes it with its owner.
func _forget_if_gone() -> void:
	if id and not space.core.exists(id):
		id = 0


func _remove() -> void:
	_forget_if_gone()
	if id:
		space.core.call("remove_" + _noun, id)
		id = 0
