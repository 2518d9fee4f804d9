@tool
extends RefCounted
## The editor's picture of one space: cones, views, lamps and smoke, with the selected ones bolder.

const Actor = preload("../internal/actor.gd")
const ConeVolume = preload("cone_volume.gd")
const OverlayCanvas = preload("../internal/overlay_canvas.gd")
const OverlayMesh = preload("../internal/overlay_mesh.gd")
const Part = preload("../internal/part.gd")
const PropPart = preload("../internal/prop_part.gd")
const Space = preload("../internal/space.gd")

const PARTS: int = (
	Lurk.DrawPart.CONES | Lurk.DrawPart.VIEWS | Lurk.DrawPart.LAMPS | Lurk.DrawPart.SMOKE
)
## Multiplies the opacity of a selected node's mark.
const BOLD: float = 2.5
## With more actors than this, only the selected cones get a volume.
const FEW: int = 8

var marks: Array[Dictionary] = []

var _canvas: OverlayCanvas
var _mesh: OverlayMesh


func _init(space: Space) -> void:
	if space.is_3d:
		_mesh = OverlayMesh.new(space.world_resource as World3D)
	else:
		_canvas = OverlayCanvas.new(space.world_resource as World2D)


## Returns whether the picture has changed. If not, nothing is painted, so the editor can sleep.
func update(space: Space, selection: Array[Node]) -> bool:
	space.read_scene(false)
	var fresh: Array[Dictionary] = []
	var owners: Dictionary[int, Node] = _find_owners(space)
	for mark: Dictionary in space.core.draw({"parts": PARTS}):
		var node: Node = owners.get(mark["subject"])
		if node and not _is_shown(node):
			continue
		var is_selected: bool = node and _is_selected(node, selection)
		var colour: Color = mark["colour"]
		colour.s = minf(1.6 * colour.s, 1)  # Pale lines are lost against the editor's sky.
		mark["colour"] = Color(colour, colour.a * (BOLD if is_selected else 1.0))
		fresh.append(mark)
		if space.is_3d and mark["part"] == Lurk.DrawPart.CONES:
			if is_selected or space.actors.size() <= FEW:
				fresh.append_array(ConeVolume.outline(space, mark, space.find_id(node)))
	if fresh == marks:
		return false
	marks = fresh
	if _mesh:
		_mesh.paint(marks)
	else:
		_canvas.paint(marks)
	return true


## The node behind each id that can be the subject of a mark.
static func _find_owners(space: Space) -> Dictionary[int, Node]:
	var owners: Dictionary[int, Node] = {}
	for actor: Actor in space.actors.values():
		for key: int in actor.eyes:
			owners[actor.eyes[key].sensor] = actor.part_of_eye(key).node
	for part: Part in space.parts:
		if part is PropPart:
			owners[(part as PropPart).id] = part.node
	return owners


## Selecting an enemy selects its cone, but selecting the whole level does not.
static func _is_selected(node: Node, selection: Array[Node]) -> bool:
	for chosen: Node in selection:
		if chosen == node or chosen == node.get_parent():
			return true
		if chosen.owner and chosen.is_ancestor_of(node):
			return true
	return false


## The eye in the scene dock hides a cone, as it does a collision shape.
static func _is_shown(node: Node) -> bool:
	while node and not node.has_method(&"is_visible_in_tree"):
		node = node.get_parent()
	return not node or node.call(&"is_visible_in_tree")
