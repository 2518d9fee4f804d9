@tool
extends "part.gd"
## What LurkTarget2D and LurkTarget3D share.

const Places = preload("places.gd")

## In the body's own frame.
var sight_points: PackedVector3Array


func _init(own_node: Node, in_3d: bool) -> void:
	super(own_node, in_3d)
	role = Role.TARGET


func find_body() -> Node:
	return Places.holder_of(node, is_3d)


func describe(defs: Dictionary) -> void:
	var target: LurkTarget = node
	var def: Dictionary = defs["actor"]
	def.get_or_add("team", target.team)
	def["layers"] = target.layers
	def["hidden"] = target.hidden
	def["sight_points"] = _convert_points()
	if target.max_health > 0:
		defs["health"] = {"health": target.max_health}


func take(event: Dictionary, other: Node) -> void:
	var target: LurkTarget = node
	if event["type"] == LurkCore.EVENT_DAMAGED:
		target.damaged.emit(other, event["amount"])
	elif event["type"] == LurkCore.EVENT_DIED:
		target.died.emit(other)


## The core, with this actor's pose and the walls read afresh. Null outside the tree.
func get_fresh_core() -> LurkCore:
	var core: LurkCore = get_core()
	if core:
		space.refresh()
		actor.refresh()
	return core


## Into the frame of an actor, which faces +x and is not scaled.
func _convert_points() -> PackedVector3Array:
	var scale: Vector3 = Places.transform_of(actor.get_body()).basis.get_scale()
	if not is_3d and scale.z < 0:
		scale.x = -scale.x  # A mirrored basis has every sign turned, and only y is flipped in 2D.
	var points: PackedVector3Array = []
	for point: Vector3 in sight_points:
		var own: Vector3 = (point - actor.figure.offset) * scale
		points.append(Vector3(-own.z, own.y, own.x) if is_3d else own)
	return points
