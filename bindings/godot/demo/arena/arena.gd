extends Node2D
## Live through three waves. Each kind has Knows Prey on, so it comes straight for the player.

const Fighter = preload("fighter.gd")
const Hud = preload("../common/hud.gd")

const ARCHER: PackedScene = preload("archer.tscn")
const GRUNT: PackedScene = preload("grunt.tscn")
const OGRE: PackedScene = preload("ogre.tscn")
const WAVES: Array[Array] = [
	[GRUNT, GRUNT, GRUNT],
	[GRUNT, ARCHER, GRUNT, ARCHER, GRUNT],
	[OGRE, GRUNT, ARCHER, GRUNT, GRUNT, ARCHER, GRUNT],
]

## From 1, once the first has begun.
var wave: int

var _waiting: Array[PackedScene] = []

@onready var _hud: Hud = $Hud
@onready var _fighter: Fighter = $Fighter


func _ready() -> void:
	_hud.note.text = "A blow breaks a wind-up, a pillar stops an arrow, and a charge can be dodged."


func _process(_delta: float) -> void:
	_hud.status.text = "Wave %d of %d      Enemies %d" % [wave, WAVES.size(), _count_enemies()]
	_hud.health.value = _fighter.target.health


func _count_enemies() -> int:
	return get_tree().get_node_count_in_group(&"enemies") + _waiting.size()


func _on_spawn_timer_timeout() -> void:
	if _waiting:
		var gate: Marker2D = $Gates.get_child(_waiting.size() % $Gates.get_child_count())
		var scene: PackedScene = _waiting.pop_front()
		var enemy: Node2D = scene.instantiate()
		enemy.position = gate.position
		$Enemies.add_child(enemy, true)
	elif _count_enemies() == 0 and wave == WAVES.size():
		_hud.finish("The arena is yours")
	elif _count_enemies() == 0:
		_waiting.assign(WAVES[wave])
		wave += 1
		_fighter.target.heal(40)
		_hud.flash("Wave %d" % wave)


func _on_fighter_died(_attacker: Node) -> void:
	_hud.health.value = 0
	_hud.finish("You fell in wave %d" % wave)
