@tool
@icon("../icons/view_2d.svg")
class_name LurkView2D
extends Node2D
## What a player sees, in 2D. An angel stands still while a view shows any part of it.
##
## It is a cone along the node's +x. It belongs to the nearest ancestor that has a target or a
## brain, and never watches that. Walls, darkness and smoke hide things from it.

const _ViewPart = preload("../internal/view_part.gd")

## Off: it watches nothing, as in a blink.
@export var enabled := true:
	set(value):
		enabled = value
		_part.touch()

## The cone's full width. 360 looks all round.
@export_range(1, 360, 0.1, "degrees") var fov := 90.0:
	set(value):
		fov = value
		_part.touch()

## The fog: nothing farther than this is watched.
@export_range(0, 3200, 1, "or_greater", "suffix:px") var far_distance := 3200.0:
	set(value):
		far_distance = value
		_part.touch()

## Added at every edge, for a view that turns between physics frames.
@export_range(0, 180, 0.1, "degrees") var margin := 0.0:
	set(value):
		margin = value
		_part.touch()

## It shows no body of which less light than this is left. 0 is night vision.
@export_range(0, 1, 0.01) var min_light := 0.1:
	set(value):
		min_light = value
		_part.touch()

## On: [member blocking_layers] holds in place of the world's.
@export var own_layers := false:
	set(value):
		own_layers = value
		_part.touch()

## The collision layers of the walls that hide things from it, with [member own_layers].
@export_flags_2d_physics var blocking_layers := 1:
	set(value):
		blocking_layers = value
		_part.touch()

var _part := _ViewPart.new(self, false)


func _notification(what: int) -> void:
	_part.notify(what)


## Its cone, clipped by walls, in global coordinates.
func get_outline() -> PackedVector2Array:
	return _part.get_outline()
