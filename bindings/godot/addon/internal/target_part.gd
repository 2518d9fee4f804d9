@tool
extends "body_part.gd"
## What LurkTarget2D and LurkTarget3D share.

const Holders = preload("walls/holders.gd")

## In the body's own frame.
var sight_points: PackedVector3Array

var _slots: PackedInt64Array
var _signals: Array[Signal] = []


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
	if target.full_health > 0:
		defs["health"] = {"health": target.full_health}


## Follows the body's scale and shapes, so that one that crouches is lower in the very next step.
func apply() -> void:
	withdraw()
	var body: Node = actor.get_body()
	_watch(body, LurkCore.AS_SCALE_3D if is_3d else LurkCore.AS_SCALE_2D)
	_listen(body.child_order_changed)
	for child: Node in body.get_children():
		if Holders.is_holder(child):
			_watch(child, Holders.sort_of(child))
			var shape: Resource = child.get(&"shape")
			if shape:
				_listen(shape.changed)


func withdraw() -> void:
	for slot: int in _slots:
		space.core.unwatch_wall(slot)
	_slots.clear()
	for heard: Signal in _signals:
		if heard.get_object():
			heard.disconnect(touch)
	_signals.clear()


func take(event: Dictionary, other: Node) -> void:
	var target: LurkTarget = node
	if event["type"] == LurkCore.EVENT_DAMAGED:
		target.damaged.emit(other, event["amount"])
	elif event["type"] == LurkCore.EVENT_DIED:
		target.died.emit(other)


func _watch(watched: Node, sort: int) -> void:
	_slots.append(space.core.watch_wall(watched, sort, get_instance_id()))


func _listen(heard: Signal) -> void:
	if not heard.is_connected(touch):
		heard.connect(touch)
		_signals.append(heard)


## Into the frame of an actor, which faces +x and is not scaled.
func _convert_points() -> PackedVector3Array:
	var points: PackedVector3Array = []
	for point: Vector3 in sight_points:
		var own: Vector3 = (point - actor.figure.offset) * actor.figure.scale
		points.append(Vector3(-own.z, own.y, own.x) if is_3d else own)
	return points
