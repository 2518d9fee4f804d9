@tool
@icon("../icons/world_2d.svg")
class_name LurkWorld2D
extends LurkWorld
## The settings and calls that concern a whole 2D level. Positions are global.


## The world that [param node] is in. If the scene has no such node, one is made.
static func of(node: Node) -> LurkWorld2D:
	return _WorldPart.find_or_make(node, false, LurkWorld2D.new)


## Makes a noise that carries for [param radius]. Listeners learn where it was, and who made it.
func make_noise(position: Vector2, radius: float, maker: Node = null) -> void:
	_part.make_noise(position, radius, maker)


## Whether no wall that blocks sight lies between two points.
func test_line(from: Vector2, to: Vector2) -> bool:
	return _part.test_line(from, to)


## The way for a body of this [param radius]. If there is none to [param to], it ends as near as it
## can. It is empty if [param from] has no ground.
func find_path(from: Vector2, to: Vector2, radius: float = 12.8) -> PackedVector2Array:
	return _part.find_path(from, to, radius, 0.0)
