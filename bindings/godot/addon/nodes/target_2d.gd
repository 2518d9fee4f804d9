@tool
@icon("../icons/target_2d.svg")
class_name LurkTarget2D
extends LurkTarget
## Lets sensors and brains perceive its parent, in 2D.

## Up to 16 places where it can be seen, in its parent's frame. With none, it is seen by its middle.
@export var sight_points: PackedVector2Array:
	set(value):
		sight_points = value
		_part.sight_points = Array(value).map(_TargetPart.Places.widen)
		_part.touch()
