@tool
@icon("../icons/smoke_3d.svg")
class_name LurkSmoke3D
extends Node3D
## Smoke or foliage, which dims sight through it, in 3D. It draws nothing.
##
## It is a ball, a capsule or a box, and grows with the node's scale. It stops no sound and no
## walker.

const _SmokePart = preload("../internal/smoke_part.gd")

## Off: the air is clear.
@export var enabled := true:
	set(value):
		enabled = value
		_part.touch()

## How much of it hides all. A line that crosses half as much loses half its light.
@export_range(0, 20, 0.01, "or_greater", "suffix:m") var depth := 3.0:
	set(value):
		depth = value
		_part.touch()

## How far it reaches from its middle, or from its line.
@export_range(0, 20, 0.01, "or_greater", "suffix:m") var radius := 2.0:
	set(value):
		radius = value
		_part.touch()

## Above 0, it is a capsule round a line this long, along the node's x.
@export_range(0, 20, 0.01, "or_greater", "suffix:m") var length := 0.0:
	set(value):
		length = value
		_part.touch()

## Unless zero, it is a box of this size. A turned one fills its bounds along the world's axes.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var box_size := Vector3.ZERO:
	set(value):
		box_size = value
		_part.touch()

var _part := _SmokePart.new(self, true)


func _notification(what: int) -> void:
	_part.notify(what)


## Its outline on the ground plane, in global coordinates.
func get_outline() -> PackedVector3Array:
	return _part.get_outline()
