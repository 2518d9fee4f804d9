extends CanvasLayer
## What the demos share: the bars of text, the end of a game, and the keys R, Tab and Esc.

const MENU: String = "res://demo/menu.tscn"
## The demos bring their own actions, so that they run in any project.
const ACTIONS: Dictionary[StringName, Array] = {
	&"demo_left": [KEY_A],
	&"demo_right": [KEY_D],
	&"demo_up": [KEY_W, KEY_UP],
	&"demo_down": [KEY_S, KEY_DOWN],
	&"demo_turn_left": [KEY_LEFT],
	&"demo_turn_right": [KEY_RIGHT],
	&"demo_sneak": [KEY_SHIFT],
	&"demo_use": [KEY_SPACE],
	&"demo_save": [KEY_K],
	&"demo_load": [KEY_L],
	&"demo_restart": [KEY_R],
	&"demo_overlay": [KEY_TAB],
}
const OVERLAY: int = (
	Lurk.DrawPart.ALL & ~(Lurk.DrawPart.SOLIDS | Lurk.DrawPart.LAMPS | Lurk.DrawPart.VIEWS)
)

@export var title: String
@export var keys: String
@export var world: LurkWorld

## Empty until the game is won or lost.
var result: String

@onready var health: ProgressBar = %Health
@onready var status: Label = %Status
@onready var note: Label = %Note
@onready var _banner: Label = %Banner


func _ready() -> void:
	show()  # It is hidden in the editor, where it would cover the level.
	get_window().content_scale_mode = Window.CONTENT_SCALE_MODE_CANVAS_ITEMS
	get_window().content_scale_size = Vector2i(1152, 648)
	(%Title as Label).text = title
	(%Keys as Label).text = keys + "     Tab: overlay     R: restart     Esc: menu"
	for action: StringName in ACTIONS:
		if not InputMap.has_action(action):
			_add_action(action)


func _exit_tree() -> void:
	get_tree().paused = false


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"demo_overlay"):
		world.debug_parts = 0 if world.debug_parts else OVERLAY
	elif event.is_action_pressed(&"demo_restart"):
		get_tree().reload_current_scene()
	elif event.is_action_pressed(&"ui_cancel"):
		get_tree().change_scene_to_file(MENU)


## Stops the game, and says how it ended.
func finish(text: String) -> void:
	if not result:
		result = text
		_banner.text = text + "\nPress R to play again"
		_banner.show()
		get_tree().paused = true


## Shows a few words for a moment.
func flash(text: String) -> void:
	var toast: Label = %Toast
	toast.text = text
	var fade: PropertyTweener = create_tween().tween_property(toast, ^"modulate:a", 0.0, 2.0)
	fade.from(1.0).set_trans(Tween.TRANS_EXPO).set_ease(Tween.EASE_IN)


func resume() -> void:
	result = ""
	_banner.hide()
	get_tree().paused = false


func _add_action(action: StringName) -> void:
	InputMap.add_action(action)
	for code: Key in ACTIONS[action]:
		var key: InputEventKey = InputEventKey.new()
		key.physical_keycode = code
		InputMap.action_add_event(action, key)
	if action == &"demo_use":
		var click: InputEventMouseButton = InputEventMouseButton.new()
		click.button_index = MOUSE_BUTTON_LEFT
		InputMap.action_add_event(action, click)
