@tool
extends RefCounted
## What the sources of one space's walls share. It names sources by their nodes' instance ids.

const Inside = preload("inside.gd")

var core: LurkCore
var is_3d: bool
var inside: Inside
var blocks_sight: bool = true
## Whether tile maps and grid maps must be followed for their navigation polygons too.
var is_navigating: bool
## Counts the changes to walls that a 3D bake takes in.
var fixed_revision: int
## The sources that have changed since navigation last measured them, as a set.
var unmeasured: Dictionary[int, bool] = {}
## What has changed in each source, as WALL_* flags.
var changes: Dictionary[int, int] = {}
## The sources whose `poll` must be called, as a set.
var polled: Dictionary[int, bool] = {}
var source_by_solid: Dictionary[int, int] = {}
## The actors of the bodies that own every wall beneath them.
var actor_by_body: Dictionary[int, int] = {}
## For each node that could hold actors, their points in its own frame, by actor.
var claims: Dictionary[int, Dictionary] = {}


func _init(new_core: LurkCore, in_3d: bool) -> void:
	core = new_core
	is_3d = in_3d
	inside = Inside.new(in_3d)


func mark(key: int, flags: int) -> void:
	changes[key] = changes.get(key, 0) | flags
