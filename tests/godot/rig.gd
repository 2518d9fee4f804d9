extends RefCounted
## Builds the same small scene in 2D and in 3D. Places are on the ground, in metres.

var is_3d: bool
## Lengths to the metre.
var unit: float
var level: Node


static func both(stage: Node) -> Array:
	return [new(stage, false), new(stage, true)]


func _init(stage: Node, in_3d: bool) -> void:
	is_3d = in_3d
	unit = 1.0 if in_3d else 32.0
	level = add(stage, make("Node"), "Level%dD" % (3 if in_3d else 2))


func at(x: float, y: float, height := 0.0) -> Variant:
	if is_3d:
		return Vector3(x, height, y)
	return Vector2(x, y) * unit


## An engine or add-on class, by its name without "2D" or "3D".
func make(base: String) -> Variant:
	var full := base + ("3D" if is_3d else "2D")
	for entry in ProjectSettings.get_global_class_list():
		if entry["class"] == full:
			return load(entry["path"]).new()
	return ClassDB.instantiate(full)


func add(parent: Node, child: Node, name := "") -> Variant:
	if name:
		child.name = name
	parent.add_child(child)
	return child


func world() -> Variant:
	if is_3d:
		return LurkWorld3D.of(level)
	return LurkWorld2D.of(level)


## Turns a node so that it faces this many degrees from +x, towards the second ground axis.
func turn(node: Node, degrees: float) -> void:
	if is_3d:
		node.global_rotation_degrees = Vector3(0, -90 - degrees, 0)
	else:
		node.global_rotation_degrees = degrees


## A body 0.8 wide and 1.8 tall with its feet at its origin, facing +x.
func body(name: String, x: float, y: float, base := "CharacterBody", parent: Node = level):
	var made = add(parent, make(base), name)
	made.global_position = at(x, y)
	turn(made, 0)
	if base != "Node":
		var holder = make("CollisionShape")
		holder.shape = CapsuleShape3D.new() if is_3d else make("CircleShape")
		holder.shape.radius = 0.4 * unit
		if is_3d:
			holder.shape.height = 1.8
			holder.position.y = 0.9
		add(made, holder, "Shape")
	return made


## A sensor at the height of a target's middle, so that distances are those on the ground.
func sensor(parent: Node):
	var made = make("LurkSensor")
	made.position = at(0, 0, 0.9)
	return add(parent, made, "Sensor")


func guard(x := 0.0, y := 0.0, name := "Guard"):
	return sensor(body(name, x, y))


func player(x: float, y: float, name := "Player", base := "CharacterBody"):
	var made = body(name, x, y, base)
	add(made, make("LurkTarget"), "Target")
	return made


func wall(x: float, y: float, width := 1.0, depth := 4.0, base := "StaticBody"):
	var made = make(base)
	made.position = at(x, y)
	var holder = make("CollisionShape")
	holder.shape = BoxShape3D.new() if is_3d else make("RectangleShape")
	holder.shape.size = at(width, depth, 8)
	made.add_child(holder)
	return add(level, made, "Wall")


## Lists an observer's signals as they come, as in "noticed Player".
func record(observer: Node) -> Array:
	var told := []
	var note := func(what: String, target: Node) -> void:
		told.append("%s %s" % [what, target.name if target else &"null"])
	observer.noticed.connect(func(target, _sense): note.call("noticed", target))
	observer.lost.connect(func(target, _sense): note.call("lost", target))
	observer.forgotten.connect(func(target): note.call("forgotten", target))
	return told
