@tool
extends "part.gd"
## What can be asked of a body, or done to it, through any of its nodes.

const Places = preload("places.gd")


func get_vitals() -> Dictionary:
	return space.core.get_vitals(actor.id) if get_core() else {}


func take_damage(amount: float, attacker: Node) -> void:
	if get_core():
		space.deal_damage(actor, amount, attacker)


func make_noise(radius: float) -> void:
	var core: LurkCore = get_core()
	if core:
		actor.refresh()
		core.make_noise({"maker": actor.id, "radius": radius})


func get_light() -> float:
	var core: LurkCore = _get_fresh_core()
	return core.get_light(actor.id) if core else 0.0


func is_watched() -> bool:
	var core: LurkCore = _get_fresh_core()
	return core and core.is_watched(actor.id)


## The core, with this actor's pose and the walls read afresh. Null outside the tree.
func _get_fresh_core() -> LurkCore:
	var core: LurkCore = get_core()
	if core:
		space.refresh()
		actor.refresh()
	return core
