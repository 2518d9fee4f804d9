@tool
extends RefCounted
## What stands behind one Lurk node: all that its 2D and 3D twins share.
##
## The node makes its part, passes every notification to [method notify], and calls [method touch]
## when a setting changes. The space then calls [method apply] before the next step or query.

const Space = preload("space.gd")
const Actor = preload("actor.gd")

## What a part is to its body. Parts are heard in this order, and the first to name a team wins.
enum Role { BRAIN, TARGET, SENSOR, NONE }

var node: Node
var is_3d: bool
var role: Role = Role.NONE
## Whether it wants [method before_step] and [method after_step]. Set these in [code]_init[/code].
var runs_before: bool
var runs_after: bool
## Whether it wants [method keep_up].
var is_prop: bool

var is_inside: bool
## Whether the node was neither paused nor disabled at the latest step. A change touches the part.
var is_running: bool = true
## Kept after the node leaves the tree, so that one which is only reparented forgets nothing.
var space: Space
## Null for a part with no role, and until the space is flushed.
var actor: Actor
## The node's configuration warnings, which the editor plugin keeps up to date.
var warnings: PackedStringArray


func _init(own_node: Node, in_3d: bool) -> void:
	node = own_node
	is_3d = in_3d


func notify(what: int) -> void:
	match what:
		Node.NOTIFICATION_ENTER_TREE:
			is_inside = true
			space = Space.of(node, is_3d)
			space.add(self)
		Node.NOTIFICATION_EXIT_TREE:
			is_inside = false
			withdraw()
			space.remove(self)
		Node.NOTIFICATION_PAUSED, Node.NOTIFICATION_UNPAUSED:
			if is_inside:
				space.note_pause(self)
		Node.NOTIFICATION_PATH_RENAMED:
			touch()


func touch() -> void:
	if is_inside:
		space.touch(self)


## Sets one of the part's own variables, and touches it if that is a change.
func configure(variable: StringName, value: Variant) -> void:
	if get(variable) != value:
		set(variable, value)
		touch()


## For the setter of a read-only property. With none, GDScript would drop the value in silence.
func refuse(property: String) -> void:
	var cure: String = ": call take_damage() or heal()" if property == "health" else ""
	push_error("Lurk: %s of %s is read-only%s" % [property, node.name, cure])


## Touches the part whenever `next` changes, and no longer when `last` does. Returns `next`.
func follow(last: Resource, next: Resource) -> Resource:
	if last and last.changed.is_connected(touch):
		last.changed.disconnect(touch)
	if next:
		next.changed.connect(touch)
	touch()
	return next


## The core, brought up to date for a query. Null outside the tree, or if the part needs a body
## and has none.
func get_core() -> LurkCore:
	if not is_inside:
		return null
	space.flush()
	return space.core if role == Role.NONE or (actor and actor.id) else null


## The body of a part with a role, or null.
func find_body() -> Node:
	return null


## Adds to the defs of the part's actor, by def name. "actor" is always there, and the rest are
## null until someone gives them. "sight" serves any eye that has no settings of its own.
func describe(_defs: Dictionary) -> void:
	pass


## Puts the node's settings into the core. The actor, if there is one, has just been brought up to
## date. It is called again whenever any part of that actor changes, and after a restore.
func apply() -> void:
	pass


## The node is leaving the tree, and may be back at once. The core may not have been made yet.
func withdraw() -> void:
	pass


## Some actor has come or gone. Only for a part that asked the space to `watch_bodies`.
func check_bodies() -> void:
	touch()


## Follows its node, before each step and each query that needs the level.
func keep_up() -> void:
	pass


## Called after the poses are read.
func before_step() -> void:
	pass


## Called after the step, and before its signals.
func after_step(_seconds: float) -> void:
	pass


## An event of its actor's, other than the five about perception. `target` may be null.
func take(_event: Dictionary, _target: Node) -> void:
	pass


## What [method restore] needs besides the core's snapshot: plain values, or null.
func save() -> Variant:
	return null


## The core is about to be restored, though it may yet refuse.
func before_restore(_saved: Variant) -> void:
	pass


## The core has been restored, and [method apply] follows. Every lamp, smoke and view has been
## removed from it. `_saved` is null if the save does not know this node.
func restore(_saved: Variant) -> void:
	pass


## Of a brain: whether it rotates its body. If not, it calls the actor's `face`.
func turns_body() -> bool:
	return false
