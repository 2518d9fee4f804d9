@tool
extends "runner.gd"
## Joins a brain's node to the machine that its world steps. The part gives it the core.

const BrainPart = preload("brain_part.gd")

var part: BrainPart


func _init(brain: LurkBrain) -> void:
	super(brain)
	part = BrainPart.new(brain, brain is LurkBrain3D)


func notify(what: int) -> void:
	part.notify(what)


func touch() -> void:
	super()
	part.touch()


func find_problems() -> PackedStringArray:
	return part.find_problems()


func suspend(_suspended: bool) -> void:
	part.touch()


func reset() -> void:
	super()
	part.reset()


func get_state() -> String:
	part.get_core()
	return super()


func get_fact(fact: String) -> float:
	part.get_core()
	return super(fact)


func get_history() -> Array[Dictionary]:
	part.get_core()
	return super()


func finish(reason: String) -> void:
	part.get_core()
	super(reason)


func run_hook(state: String, phase: int, seconds: float) -> void:
	# As with a stock state, its orders end with it. Knockback runs its course.
	if phase == LurkCore.PHASE_EXIT and core and core.exists(id) and core.is_going(id):
		if core.get_intent(id)["progress"] != LurkCore.PROGRESS_SHOVED:
			core.stop(id)
	super(state, phase, seconds)
