extends Node2D
## A ring that spreads and fades, to show how far a noise or a blow carries.

const SECONDS: float = 0.45

var _radius: float
var _color: Color
var _age: float


func _init(at: Vector2, radius: float, color: Color) -> void:
	top_level = true
	position = at
	material = preload("unshaded.tres")
	_radius = radius
	_color = color


func _process(delta: float) -> void:
	_age += delta / SECONDS
	queue_redraw()
	if _age >= 1:
		queue_free()


func _draw() -> void:
	var color: Color = Color(_color, _color.a * (1 - _age))
	draw_circle(Vector2.ZERO, _radius * sqrt(_age), color, false, 1.5, true)
