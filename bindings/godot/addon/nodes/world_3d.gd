@tool
@icon("../icons/world_3d.svg")
class_name LurkWorld3D
extends LurkWorld
## The settings and calls that concern a whole 3D level. Positions are global.


## The world that [param node] is in. If the scene has no such node, one is made.
static func of(node: Node) -> LurkWorld3D:
	return _WorldPart.find_or_make(node, true, LurkWorld3D.new)


## Makes a noise that carries for [param radius]. Listeners learn where it was, and who made it.
func make_noise(position: Vector3, radius: float, maker: Node = null) -> void:
	_part.make_noise(position, radius, maker)


## Whether no wall that blocks sight lies between two points.
func test_line(from: Vector3, to: Vector3) -> bool:
	return _part.test_line(from, to)


## The way for a body of this size. If there is none to [param to], it ends as near as it
## can. It is empty if [param from] has no ground.
func find_path(
	from: Vector3, to: Vector3, radius: float = 0.4, height: float = 1.8
) -> PackedVector3Array:
	return _part.find_path(from, to, radius, height)
