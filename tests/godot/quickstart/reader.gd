extends Node
## An autoload that presses the keys that the quickstart's reader does, and then quits.


func _ready() -> void:
	await _wait(0.5)
	await _hold("ui_accept", 0.1)
	print("The reader walks down.")
	await _hold("ui_down", 1.1)
	await _wait(10.0)
	var level := get_tree().current_scene
	var gap: float = level.get_node("Enemy").position.distance_to(level.get_node("Player").position)
	print("The enemy is ", "near." if gap < 80.0 else "far off.")
	get_tree().quit()


func _wait(seconds: float) -> void:
	await get_tree().create_timer(seconds).timeout


func _hold(action: String, seconds: float) -> void:
	for pressed: bool in [true, false]:
		var event := InputEventAction.new()
		event.action = action
		event.pressed = pressed
		Input.parse_input_event(event)
		await _wait(seconds if pressed else 0.0)
