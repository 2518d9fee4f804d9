@tool
extends Node2D
## A character seen from above: a disc with a nose, and a meter over it.

@export var radius: float = 11.0:
	set(value):
		radius = value
		queue_redraw()
@export var color: Color = Color.WHITE:
	set(value):
		color = value
		queue_redraw()

var facing: Vector2 = Vector2.RIGHT:
	set(value):
		facing = value
		queue_redraw()
## From 0 to 1. At 0 it is not shown.
var meter: float:
	set(value):
		meter = value
		queue_redraw()


func _draw() -> void:
	var side: Vector2 = facing * radius
	draw_circle(Vector2(2, 3), radius, Color(0, 0, 0, 0.35), true, -1, true)
	draw_colored_polygon([side.rotated(-0.8), side * 1.55, side.rotated(0.8)], color)
	draw_circle(Vector2.ZERO, radius, color, true, -1, true)
	draw_circle(side * 0.15, radius * 0.5, color.darkened(0.3), true, -1, true)
	if meter > 0:
		var bar: Rect2 = Rect2(-15, -radius - 13, 30, 4)
		draw_rect(bar.grow(1.5), Color(0, 0, 0, 0.7))
		draw_rect(Rect2(bar.position, bar.size * Vector2(meter, 1)), color.lightened(0.3))
