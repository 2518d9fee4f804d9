@tool
@icon("../icons/view_3d.svg")
class_name LurkView3D
extends Node3D
## What a player sees, in 3D. An angel stands still while a view shows any part of it.
##
## Make it a child of a [Camera3D], whose pose, angle, aspect and far plane it takes. It belongs to
## the nearest ancestor that has a target or a brain, and never watches that. Walls, darkness and
## smoke hide things from it.

const _ViewPart = preload("../internal/view_part.gd")

## Off: it watches nothing, as in a blink.
@export var enabled := true:
	set(value):
		enabled = value
		_part.touch()

## The fog: nothing farther than this is watched. 0: only the camera's far plane limits it.
@export_range(0, 200, 0.01, "or_greater", "suffix:m") var far_distance := 0.0:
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
@export_flags_3d_physics var blocking_layers := 1:
	set(value):
		blocking_layers = value
		_part.touch()

var _part := _ViewPart.new(self, true)


func _notification(what: int) -> void:
	_part.notify(what)


func _get_configuration_warnings() -> PackedStringArray:
	var camera := get_parent() as Camera3D
	if not camera:
		return ["It must be a child of a Camera3D. Until then it is a 75 degree, 16:9 view."]
	if camera.projection != Camera3D.PROJECTION_PERSPECTIVE:
		return ["Its camera has no plain perspective, so it looks all round."]
	return []


## Its level slice, clipped by walls, in global coordinates.
func get_outline() -> PackedVector3Array:
	return _part.get_outline()
