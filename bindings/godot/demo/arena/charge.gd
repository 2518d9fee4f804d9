@warning_ignore("missing_tool")
extends LurkState
## A state added to the stock melee fighter: it stands, and then runs in a straight line.
##
## The brain's Rules lead here from chase, and back when this is done.

const PAUSE: float = 0.7
const RUN_TIME: float = 0.7
const SPEED: float = 430.0
const DAMAGE: float = 25.0

@onready var _brain: LurkBrain2D = get_parent()
@onready var _body: CharacterBody2D = _brain.get_parent()


func _enter() -> void:
	_brain.stop()
	_brain.moves_body = false
	start_timer(PAUSE + RUN_TIME)


func _update(delta: float) -> void:
	if get_timer() > RUN_TIME:
		return
	var bump: KinematicCollision2D = _body.move_and_collide(_brain.facing * SPEED * delta)
	if bump and bump.get_collider() == _brain.target:
		LurkWorld2D.of(_body).deal_damage(_brain.target, DAMAGE, _body)
	if bump or get_timer() == 0:
		finish("ran into something" if bump else "ran out of breath")


## This runs however the state ends, by a blow or by death too.
func _exit() -> void:
	_brain.moves_body = true
