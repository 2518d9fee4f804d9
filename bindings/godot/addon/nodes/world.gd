@tool
class_name LurkWorld
extends Node
## The settings and calls that concern a whole level. Use [LurkWorld2D] or [LurkWorld3D].
##
## A scene needs one only to change these settings in the inspector. Scripts get it, whether or not
## the scene has one, from [method LurkWorld2D.of] or [method LurkWorld3D.of].

const _Advice = preload("../internal/advice.gd")
const _Saves = preload("../internal/saves.gd")
const _WorldPart = preload("../internal/world_part.gd")

## The light everywhere, before lamps: 0 to 1.
@export_range(0, 1, 0.01) var ambient: float = 1.0:
	set(value):
		ambient = value
		_part.touch()
## On: Godot's physics casts the rays of sight. That is slower, and every body on the blocking
## layers then hides what is behind it, characters too.
@export var physics_rays: bool = false:
	set(value):
		physics_rays = value
		_part.touch()
## Chooses the enemies' random numbers. It is read once, before the first step or query.
@export_range(0, 1000, 1, "or_greater") var random_seed: int = 0:
	set(value):
		random_seed = value
		if _part.is_inside:
			_part.space.random_seed = value
## What the debug overlay draws in the running game: [enum Lurk.DrawPart] flags. With none it is
## off, unless the game runs with Debug > Visible Collision Shapes.
@export_flags("Navmesh", "Lamps", "Searches", "Solids", "Smoke", "Views", "Cones", "Rays", "Paths",
		"Noises", "News", "Percepts", "Evidence", "Turns", "Actors", "Awareness", "Labels")
var debug_parts: int = 0:
	set(value):
		debug_parts = value
		_part.show_overlay()

## The collision layers of the walls that block sight. A sensor's sight settings can override it.
var blocking_layers: int = _WorldPart.ALL_LAYERS:
	set(value):
		blocking_layers = value
		_part.touch()
## For disguises. It is called in each step for each body that another senses, and returns the
## attitude that holds:
## [codeblock]
## func classify(observer: Node, target: Node, attitude: Lurk.Attitude) -> Lurk.Attitude:
##     return Lurk.Attitude.FRIENDLY if target.is_in_group("disguised") else attitude
## [/codeblock]
var classifier: Callable:
	set(value):
		classifier = value
		_part.touch()

var _part: _WorldPart = _WorldPart.new(self, self is LurkWorld3D)


func _notification(what: int) -> void:
	_part.notify(what)


func _get_configuration_warnings() -> PackedStringArray:
	return _part.warnings


func _validate_property(property: Dictionary) -> void:
	if property["name"] == "blocking_layers":
		property["usage"] = PROPERTY_USAGE_DEFAULT | PROPERTY_USAGE_SCRIPT_VARIABLE
		property["hint"] = (
			PROPERTY_HINT_LAYERS_3D_PHYSICS if _part.is_3d else PROPERTY_HINT_LAYERS_2D_PHYSICS
		)


## Sets how [param team] regards [param other], one way only. Like the properties, it holds for as
## long as this is the level's world.
func set_attitude(team: int, other: int, attitude: Lurk.Attitude) -> void:
	_part.set_attitude(team, other, attitude)


## How [param team] regards [param other], before any [member classifier].
func get_attitude(team: int, other: int) -> Lurk.Attitude:
	var core: LurkCore = _part.get_core()
	return core.get_attitude(team, other) as Lurk.Attitude if core else Lurk.Attitude.NEUTRAL


## Strikes a body in the next step, and tells it where [param attacker] is.
func deal_damage(victim: Node, amount: float, attacker: Node = null) -> void:
	_part.deal_damage(victim, amount, attacker)


## Lists what in the scene would fail in silence, such as an eye inside a wall.
func check() -> PackedStringArray:
	var core: LurkCore = _part.get_fresh_core()
	var lines: PackedStringArray = []
	if core:
		core.read_poses(0.0)
		for warning: Dictionary in _Advice.check(_part.space):
			lines.append(_Advice.reword(warning, _part.is_3d))
	return lines


## _Saves what enemies know, and what they are doing. Bodies are known by their node paths.
func save() -> PackedByteArray:
	return _Saves.save(_part.space) if _part.get_fresh_core() else PackedByteArray()


## Goes back to a save, in this scene or in a fresh copy of it. It puts each body that has a brain
## where it was. All other nodes, the player and the doors too, are for the game to restore first.
## A save that is refused changes nothing.
func restore(bytes: PackedByteArray) -> Error:
	return _Saves.restore(_part.space, bytes) if _part.get_fresh_core() else ERR_UNCONFIGURED
