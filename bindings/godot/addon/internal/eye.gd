@tool
extends RefCounted
## One sensor in the core. A sensor node can be anywhere under its body and move by itself, so its
## eye rides on a mount: an actor that nobody perceives, and that follows the node.

const Places = preload("places.gd")

var sensor: int
## 0 if the eye is on its owner.
var mount: int
var follows_brain: bool
## Whether its node has kept still in its parent's frame.
var is_fixed: bool

var _core: LurkCore
var _spare_mount: int


func _init(core: LurkCore) -> void:
	_core = core


## Has the eye follow `node`. With `is_owner`, the owner does the following.
func ride(owner: int, node: Node, is_owner: bool, mode: Lurk.FacingMode, facing: Vector3) -> void:
	if is_owner:
		_spare_mount = mount
		mount = 0
	elif not mount:
		var def: Dictionary = {"perceivable": false, "radius": 0.0, "height": 0.0, "layers": 0}
		def["position"] = Places.position_of(node)
		def["facing"] = Places.forward_of(node)
		mount = _core.add_actor(def)
	var carrier: int = owner if is_owner else mount
	if not carrier:
		return
	var source: int = LurkCore.FACE_NODE
	if mode == Lurk.FacingMode.VELOCITY:
		source = LurkCore.FACE_VELOCITY
	elif mode == Lurk.FacingMode.GIVEN or follows_brain:
		source = LurkCore.FACE_GIVEN
	_track(carrier, node, source)
	if mode == Lurk.FacingMode.GIVEN:
		_core.set_facing(carrier, facing)
	elif follows_brain:
		_core.set_facing(carrier, _core.get_actor(owner)["facing"])
	_core.read_pose(carrier)


func look(owner: int, def: Dictionary) -> void:
	def["mount"] = mount
	if _core.exists(sensor):
		_core.set_sensor(sensor, def)
	else:
		sensor = _core.add_sensor(owner, def)
	# Only now, since a sensor is removed with its mount.
	if _spare_mount:
		_core.remove_actor(_spare_mount)
		_spare_mount = 0


func close() -> void:
	if _core.exists(sensor):
		_core.remove_sensor(sensor)
	if _core.exists(mount):
		_core.remove_actor(mount)


## Reading a parent costs half as much as reading its child, whose place Godot works out from it.
func _track(carrier: int, node: Node, source: int) -> void:
	var parent: Node = node.get_parent()
	var frame: Transform3D = Transform3D.IDENTITY
	var followed: Node = node
	if is_fixed and Places.is_spatial(parent, node is Node3D) and not node.get(&"top_level"):
		followed = parent
		if node is Node3D:
			frame = (node as Node3D).transform
		else:
			frame = Places.widen_transform((node as Node2D).transform)
	_core.track(carrier, followed, source, frame.origin, frame.basis * Places.ahead_of(node))
