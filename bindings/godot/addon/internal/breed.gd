@tool
extends RefCounted
## One of the core's kinds: a kind resource, with the states and rules of the brains that share it.

const Chart = preload("chart.gd")

var id: int
var title: String
var resource: LurkKind
## That of its chart.
var signature: String
var states: PackedStringArray
## What is wrong with its chart.
var problems: PackedStringArray

var _is_stale := true


func _init(kind: LurkKind) -> void:
	resource = kind
	resource.changed.connect(_on_changed)


func fits(kind: LurkKind, chart: Chart) -> bool:
	return resource == kind and signature == chart.signature


## With `dead` alone, a brain would die in its first step.
func can_live() -> bool:
	return states.size() > 1


## Gives the core the resource's settings, if they have changed.
func tune(core: LurkCore) -> void:
	if not _is_stale:
		return
	_is_stale = false
	var defs := resource._to_defs()
	for def_name: String in defs:
		if defs[def_name] == null:
			core.remove_settings(id, def_name)
		else:
			var def: Dictionary = defs[def_name]
			core.set_settings(id, def_name, def)


func _on_changed() -> void:
	_is_stale = true
