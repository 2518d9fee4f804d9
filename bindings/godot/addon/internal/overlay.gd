@tool
extends RefCounted
## The debug overlay of one space in a running game. While it is off, it holds and hears nothing.

const OverlayCanvas = preload("overlay_canvas.gd")
const OverlayLabels = preload("overlay_labels.gd")
const OverlayMesh = preload("overlay_mesh.gd")
const Space = preload("space.gd")

## What "Visible Collision Shapes" shows, unless the world names parts of its own.
const HINTED_PARTS: int = (
	Lurk.DrawPart.CONES
	| Lurk.DrawPart.RAYS
	| Lurk.DrawPart.PATHS
	| Lurk.DrawPart.NOISES
	| Lurk.DrawPart.PERCEPTS
	| Lurk.DrawPart.AWARENESS
	| Lurk.DrawPart.LABELS
)
## A noise lasts one step, which is too short to see, so its ring fades over this many seconds.
const RING_TIME: float = 0.6

## The latest picture.
var marks: Array[Dictionary] = []
var labels: OverlayLabels

var _parts: int
var _canvas: OverlayCanvas
var _mesh: OverlayMesh
var _rings: Array[Dictionary] = []
var _is_stale: bool
## An instance id, since the space holds its overlay.
var _space_id: int


func _init(space: Space) -> void:
	_space_id = space.get_instance_id()


## Shows these Lurk.DrawPart flags, over the viewport that `node` is in.
func show_parts(parts: int, node: Node) -> void:
	var space: Space = instance_from_id(_space_id)
	var tree: SceneTree = space.root.get_tree() if space.root.is_inside_tree() else null
	if not tree or Engine.is_editor_hint():
		return
	parts &= Lurk.DrawPart.ALL
	if not parts and tree.debug_collisions_hint:
		parts = HINTED_PARTS
	if parts and not _parts:
		_open(space, node.get_viewport() if node.is_inside_tree() else space.root)
		space.stepped.connect(_take_step)
		tree.process_frame.connect(_paint, CONNECT_DEFERRED)
	elif _parts and not parts:
		space.stepped.disconnect(_take_step)
		tree.process_frame.disconnect(_paint)
		_close()
	_parts = parts
	_is_stale = true


func _open(space: Space, viewport: Viewport) -> void:
	labels = OverlayLabels.new(viewport)
	if space.is_3d:
		_mesh = OverlayMesh.new(space.world_resource as World3D)
	else:
		_canvas = OverlayCanvas.new(space.world_resource as World2D)


func _close() -> void:
	labels = null
	_mesh = null
	_canvas = null
	marks.clear()
	_rings.clear()


func _take_step() -> void:
	var space: Space = instance_from_id(_space_id)
	_is_stale = true
	for ring: Dictionary in _rings:
		var colour: Color = ring["colour"]
		colour.a -= space.root.get_physics_process_delta_time() / RING_TIME
		ring["colour"] = colour
	_rings = _rings.filter(func(ring: Dictionary) -> bool: return ring["colour"].a > 0)
	if _parts & Lurk.DrawPart.NOISES:
		_rings.append_array(space.core.draw({"parts": Lurk.DrawPart.NOISES}))


## Once a frame, after every `_process`, so that labels keep up with the camera.
func _paint() -> void:
	var space: Space = instance_from_id(_space_id)
	if not _parts or not space:
		return
	if _is_stale or space.parts.is_empty():
		_is_stale = false
		marks = _collect(space)
		if _mesh:
			_mesh.paint(marks)
		else:
			_canvas.paint(marks)
	labels.paint(marks)


func _collect(space: Space) -> Array[Dictionary]:
	var found: Array[Dictionary] = []
	# Nodes that have left the tree keep their space, but it is no longer on show.
	if not space.core or space.parts.is_empty():
		return found
	for mark: Dictionary in space.core.draw({"parts": _parts & ~Lurk.DrawPart.NOISES}):
		# The actors that only carry an eye are the add-on's own business.
		var is_of_actor: bool = mark["part"] in [Lurk.DrawPart.ACTORS, Lurk.DrawPart.LABELS]
		if not is_of_actor or space.actors.has(mark["subject"]):
			found.append(mark)
	if _parts & Lurk.DrawPart.NOISES:
		found.append_array(_rings)
	return found
