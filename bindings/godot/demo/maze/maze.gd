extends Node3D
## Gather the embers and get back to the green light. The angels have no script at all.

const Explorer = preload("explorer.gd")
const Hud = preload("../common/hud.gd")

@onready var _hud: Hud = $Hud
@onready var _explorer: Explorer = $Explorer
@onready var _embers: Array[Node] = $Embers.get_children()
@onready var _brains: Array[Node] = $Angels.find_children("LurkBrain3D")


func _ready() -> void:
	_hud.note.text = "Angels move only while you cannot see them, and the fog hides them too."
	for ember: Area3D in _embers:
		ember.body_entered.connect(ember.hide.unbind(1))


func _process(_delta: float) -> void:
	var held: int = 0
	for brain: LurkBrain3D in _brains:
		held += int(brain.state == "staring")
	var counts: Array[int] = [count_embers(), _embers.size(), held, _brains.size()]
	_hud.status.text = "Embers %d of %d      Angels in view %d of %d" % counts
	_hud.health.value = _explorer.target.health


func count_embers() -> int:
	return _embers.filter(func(ember: Area3D) -> bool: return not ember.visible).size()


func _on_exit_body_entered(_body: Node3D) -> void:
	if count_embers() == _embers.size():
		_hud.finish("You got out")


func _on_explorer_damaged(_attacker: Node, _amount: float) -> void:
	_hud.flash("Behind you")


func _on_explorer_died(_attacker: Node) -> void:
	_hud.health.value = 0
	_hud.finish("Turned to stone")
