@tool
extends EditorPlugin
## Draws what Lurk's nodes reach in the edited scene, and keeps their warnings up to date.
##
## No one signal tells of everything that can move a cone or a wall. But the editor draws a frame
## only when something has changed, so the plugin looks after each frame, and otherwise sleeps.

const Advice = preload("../internal/advice.gd")
const Preview = preload("preview.gd")
const Space = preload("../internal/space.gd")

## After a look, it rests for this many times as long as the look took.
const REST: float = 3.0
## Warnings can need a navmesh baked, so they wait for this many seconds without an edit.
const CALM_TIME: float = 0.4

## By the instance id of the space.
var previews: Dictionary[int, Preview] = {}

var _look_timer: Timer
var _advice_timer: Timer


func _enter_tree() -> void:
	_look_timer = _add_timer(0.001, _look)
	_advice_timer = _add_timer(CALM_TIME, _advise)
	RenderingServer.frame_post_draw.connect(_wake)
	for edit: Signal in _list_edits():
		edit.connect(_note_edit)
	scene_changed.connect(_note_edit.unbind(1))
	_note_edit()


func _exit_tree() -> void:
	RenderingServer.frame_post_draw.disconnect(_wake)
	for edit: Signal in _list_edits():
		edit.disconnect(_note_edit)
	scene_changed.disconnect(_note_edit.unbind(1))
	for space: Space in Space.list():
		if space.changed.is_connected(_note_edit):
			space.changed.disconnect(_note_edit)
		Advice.withdraw(space)
	previews.clear()
	_look_timer.free()
	_advice_timer.free()


func _list_edits() -> Array[Signal]:
	return [get_undo_redo().version_changed, get_undo_redo().history_changed]


func _add_timer(seconds: float, action: Callable) -> Timer:
	var timer: Timer = Timer.new()
	timer.one_shot = true
	timer.wait_time = seconds
	timer.timeout.connect(action)
	add_child(timer)
	return timer


func _wake() -> void:
	if _look_timer.is_inside_tree() and _look_timer.is_stopped():
		_look_timer.start()


func _note_edit() -> void:
	_wake()
	if _advice_timer.is_inside_tree():
		_advice_timer.start()


func _look() -> void:
	var start: int = Time.get_ticks_usec()
	var selection: Array[Node] = EditorInterface.get_selection().get_selected_nodes()
	var old: Dictionary[int, Preview] = previews
	previews = {}
	for space: Space in Space.list():
		if not space.changed.is_connected(_note_edit):
			space.changed.connect(_note_edit)
		var key: int = space.get_instance_id()
		previews[key] = old[key] if old.has(key) else Preview.new(space)
		if previews[key].update(space, selection):
			_advice_timer.start()
	_look_timer.wait_time = maxf(REST * (Time.get_ticks_usec() - start) / 1e6, 0.001)


func _advise() -> void:
	for space: Space in Space.list():
		Advice.give(space, EditorInterface.get_edited_scene_root())
	_wake()
