extends Node
## Lurk saves the guards, what they know, and everyone's health. The rest is the game's to save.

const Hud = preload("../common/hud.gd")

@export var world: LurkWorld2D
@export var thief: Node2D
@export var gems: Node
@export var hud: Hud

var _enemies: PackedByteArray
var _thief_position: Vector2
var _gems_left: Array[Node]


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"demo_save") and not hud.result:
		_enemies = world.save()
		_thief_position = thief.global_position
		_gems_left = gems.get_children().filter(func(gem: Node2D) -> bool: return gem.visible)
		hud.flash("Saved")
	elif event.is_action_pressed(&"demo_load") and _enemies:
		hud.resume()
		thief.global_position = _thief_position
		for gem: Node2D in gems.get_children():
			gem.visible = gem in _gems_left
		hud.flash("Loaded" if world.restore(_enemies) == OK else "The save was refused")
