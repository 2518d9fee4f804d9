@tool
@icon("../icons/wall.svg")
class_name LurkWall
extends Node
## Says what its parent blocks, for a wall that is glass, a curtain, a door or mud.
##
## Static bodies, tile maps, grid maps and CSG shapes are walls without this node. Under a rigid
## body, a character body or an area, it makes that a wall too.

## An enemy has reached this [member door] and wants to pass. Move it, or disable its shapes.
@warning_ignore("unused_signal")
signal opened(by: Node)
signal _changed

## What a wall can stop, in any combination.
enum Blocks { SIGHT = 1, SOUND = 2, MOVEMENT = 4 }

## What the wall stops: [enum Blocks]. Glass leaves out sight, and a curtain leaves out movement.
@export_flags("Sight", "Sound", "Movement") var blocks: int = 7:
	set(value):
		blocks = value & 7
		_changed.emit()
## Enemies that may open it plan their paths through it, and it then emits [signal opened].
@export var door: bool = false:
	set(value):
		door = value
		_changed.emit()
## The share of a noise's radius that gets through, if it blocks sound.
@export_range(0.0, 1.0, 0.01) var transmission: float = 0.25:
	set(value):
		transmission = clampf(value, 0.0, 1.0)
		_changed.emit()
## How many times dearer the ground under it is to walk on, if it does not block movement.
@export_range(1.0, 100.0, 0.1, "or_greater") var cost: float = 1.0:
	set(value):
		cost = clampf(value, 1.0, 1e6)
		_changed.emit()


func _get_configuration_warnings() -> PackedStringArray:
	var parent: Node = get_parent()
	if parent is CollisionObject2D or parent is CollisionObject3D:
		return []
	if parent is TileMapLayer or parent is GridMap or parent is CSGShape3D:
		return []
	return ["A LurkWall needs a body, an area, a TileMapLayer, a GridMap or a CSG shape as parent."]
