@tool
extends RefCounted
## Keeps the core's links the same as the scene's NavigationLink nodes.

const Frames = preload("../walls/frames.gd")
const Places = preload("../places.gd")
const Walls = preload("../walls/walls.gd")

var _core: LurkCore
var _walls: Walls
## Empty for a link that is off.
var _defs: Dictionary[Node, Dictionary] = {}
var _ids: Dictionary[Node, int] = {}
## The links of nodes that have gone, until the next update.
var _departed: PackedInt64Array = []


func _init(core: LurkCore, walls: Walls) -> void:
	_core = core
	_walls = walls


func consider(node: Node) -> void:
	if (node is NavigationLink2D or node is NavigationLink3D) and _walls.is_here(node):
		_defs[node] = {}


func drop(node: Node) -> void:
	if _defs.erase(node):
		_retire(node)


func update() -> void:
	for node: Node in _defs:
		var def: Dictionary = _describe(node)
		if def != _defs[node]:
			_retire(node)
			_defs[node] = def
			if def:
				_ids[node] = _core.add_link(def)
	for id: int in _departed:
		_core.remove_link(id)
	_departed.clear()


func _retire(node: Node) -> void:
	if _ids.get(node, 0):
		_departed.append(_ids[node])
	_ids.erase(node)


func _describe(node: Node) -> Dictionary:
	var frame: Transform3D = Places.transform_of(node)
	if not node.get(&"enabled") or not Frames.is_usable(frame):
		return {}
	var cost: float = node.get(&"travel_cost")
	return {
		"from": frame * Places.widen(node.get(&"start_position")),
		"to": frame * Places.widen(node.get(&"end_position")),
		"two_way": node.get(&"bidirectional"),
		"cost": clampf(cost, 1.0, 1e6),
	}
