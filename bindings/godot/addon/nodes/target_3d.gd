@tool
@icon("../icons/target_3d.svg")
class_name LurkTarget3D
extends LurkTarget
## Lets sensors and brains perceive its parent, in 3D.

## Up to 16 places where it can be seen, in its parent's frame. With none, it is seen by its middle.
@export var sight_points: PackedVector3Array:
	set(value):
		sight_points = value
		_part.sight_points = value
		_part.touch()
