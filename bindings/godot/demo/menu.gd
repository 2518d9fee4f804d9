extends Control
## Chooses a demo.


func _ready() -> void:
	get_window().content_scale_mode = Window.CONTENT_SCALE_MODE_CANVAS_ITEMS
	get_window().content_scale_size = Vector2i(1152, 648)
	(%Stealth as Button).grab_focus()


func _open(path: String) -> void:
	get_tree().change_scene_to_file(path)
