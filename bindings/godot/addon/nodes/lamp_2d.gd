@tool
@icon("../icons/lamp_2d.svg")
class_name LurkLamp2D
extends Node2D
## Light that enemies and views see by, in 2D. It draws nothing.
##
## It matters once the world's [member LurkWorld.ambient] is below 1. Its cone points along +x. On a
## body that has a target or a brain it is a torch, and turns as that faces.

const _LampPart = preload("../internal/lamp_part.gd")

## Off: it is put out.
@export var enabled := true:
	set(value):
		enabled = value
		_part.touch()

## Where its light ends. The node's scale does not change it.
@warning_ignore("shadowed_global_identifier")
@export_range(0, 1600, 1, "or_greater", "suffix:px") var range := 256.0:
	set(value):
		range = value
		_part.touch()

## Its light at the lamp itself, where 1 is full. It fades with the square of the distance.
@export_range(0, 4, 0.01, "or_greater") var brightness := 1.0:
	set(value):
		brightness = value
		_part.touch()

## The cone's full width.
@export_range(1, 360, 0.1, "degrees") var fov := 360.0:
	set(value):
		fov = value
		_part.touch()

## On: [member blocking_layers] holds in place of the world's.
@export var own_layers := false:
	set(value):
		own_layers = value
		_part.touch()

## The collision layers of the walls that cast its shadows, with [member own_layers].
@export_flags_2d_physics var blocking_layers := 1:
	set(value):
		blocking_layers = value
		_part.touch()

var _part := _LampPart.new(self, false)


func _notification(what: int) -> void:
	_part.notify(what)


## Its reach, clipped by walls, in global coordinates. Empty while it is put out.
func get_outline() -> PackedVector2Array:
	return _part.get_outline()
