extends Node2D
## Steal the gems and get back to the gate.

const Guard = preload("guard.gd")
const Hud = preload("../common/hud.gd")
const Thief = preload("thief.gd")

@onready var _hud: Hud = $Hud
@onready var _thief: Thief = $Thief
@onready var _gems: Array[Node] = $Gems.get_children()


func _ready() -> void:
	for gem: Area2D in _gems:
		gem.body_entered.connect(gem.hide.unbind(1))


func _process(_delta: float) -> void:
	var light: float = 100 * _thief.target.get_light()
	_hud.status.text = "Gems %d of %d      Light %d%%" % [count_gems(), _gems.size(), light]
	_hud.health.value = _thief.target.health
	_hud.note.text = _find_nearest_guard().brain.why(_thief)


func count_gems() -> int:
	return _gems.filter(func(gem: Area2D) -> bool: return not gem.visible).size()


func _find_nearest_guard() -> Guard:
	var nearest: Guard = null
	var least: float = INF
	for guard: Guard in $Guards.get_children():
		var distance: float = guard.global_position.distance_to(_thief.global_position)
		if distance < least:
			nearest = guard
			least = distance
	return nearest


func _on_gate_body_entered(_body: Node2D) -> void:
	if count_gems() == _gems.size():
		_hud.finish("You got away")


func _on_thief_died(_attacker: Node) -> void:
	_hud.health.value = 0
	_hud.finish("Caught")
