extends RefCounted
## Builds the same small level in 2D or 3D. Places are metres on the ground.

const RADIUS := 0.4
const HEIGHT := 1.8

var is_3d: bool
var root: Node
## Lengths to the metre.
var unit: float


func _init(stage: Node, in_3d: bool, has_floor := true) -> void:
	is_3d = in_3d
	unit = 1.0 if is_3d else 32.0
	root = build("Node")
	root.name = "Yard"
	stage.add_child(root)
	if is_3d and has_floor:
		block(Vector3(0, -0.5, 0), Vector3(32, 1, 32))


## Frees the level, so that the next has a world to itself.
func close() -> void:
	root.free()


func world() -> Variant:
	if is_3d:
		return LurkWorld3D.of(root)
	return LurkWorld2D.of(root)


func at(x: float, y: float, height := 0.0) -> Variant:
	if is_3d:
		return Vector3(x, height, y)
	return Vector2(x, y) * unit


func flat(vector: Variant) -> Vector2:
	return Vector2(vector.x, vector.z) if is_3d else vector / unit


func where(node: Node) -> Vector2:
	return flat(node.global_position)


## Turns a node to look along a direction on the ground.
func aim(node: Node, direction: Vector2) -> void:
	if is_3d:
		node.global_basis = Basis.looking_at(Vector3(direction.x, 0, direction.y))
	else:
		node.global_rotation = direction.angle()


## One of Godot's classes by its name less "2D" or "3D".
func build(title: String) -> Variant:
	return ClassDB.instantiate(title + ("3D" if is_3d else "2D"))


## A Lurk class by its name less "Lurk" and "2D" or "3D".
func make(title: String, settings := {}) -> Variant:
	for known in ProjectSettings.get_global_class_list():
		if known["class"] == "Lurk%s%s" % [title, "3D" if is_3d else "2D"]:
			var made: Object = load(known["path"]).new()
			if made is Node:
				made.name = title
			for key: String in settings:
				assert(key in made, key)
				made.set(key, settings[key])
			return made
	return null


func block(centre: Vector3, size: Vector3) -> StaticBody3D:
	var box := BoxShape3D.new()
	box.size = size
	var solid := StaticBody3D.new()
	solid.position = centre
	_shape(solid, box)
	root.add_child(solid)
	return solid


func wall(x: float, y: float, width: float, depth: float) -> Node:
	if is_3d:
		return block(Vector3(x, 1.5, y), Vector3(width, 3, depth))
	var box := RectangleShape2D.new()
	box.size = Vector2(width, depth) * unit
	var solid := StaticBody2D.new()
	solid.position = at(x, y)
	_shape(solid, box)
	root.add_child(solid)
	return solid


## It faces +x. In 3D its origin is `origin_height` above its feet.
func body(title: String, x: float, y: float, origin_height := 0.0) -> Node:
	var made: Node = build("CharacterBody")
	var shape: Resource = build("CapsuleShape" if is_3d else "CircleShape")
	shape.radius = RADIUS * unit
	var holder := _shape(made, shape)
	if is_3d:
		shape.height = HEIGHT
		holder.position.y = HEIGHT / 2 - origin_height
	made.name = title
	made.position = at(x, y, origin_height)
	root.add_child(made, true)
	aim(made, Vector2.RIGHT)
	return made


func player(x: float, y: float, settings := {}) -> Node:
	var made := body("Player", x, y)
	made.add_child(make("Target", settings))
	return made


## Returns the brain. `kind` is a resource, or the name of a stock kind.
func enemy(kind: Variant, x: float, y: float, origin_height := 0.0) -> Variant:
	var brain: Node = make("Brain", {"kind": make(kind) if kind is String else kind})
	body("Enemy", x, y, origin_height).add_child(brain)
	return brain


## A view at head height, 90 degrees wide. Turn it with [method look].
func view(carrier: Node, settings := {}) -> Variant:
	var made: Node = make("View", settings)
	if is_3d:
		var camera := Camera3D.new()
		camera.position.y = 1.6
		camera.keep_aspect = Camera3D.KEEP_WIDTH
		camera.fov = 90
		carrier.add_child(camera)
		carrier = camera
	carrier.add_child(made)
	return made


func look(own_view: Node, direction: Vector2) -> void:
	aim(own_view.get_parent() if is_3d else own_view, direction)


func path(corners: Array[Vector2], height := 0.0) -> Node:
	var made: Node = build("Path")
	made.curve = build("Curve")
	for corner in corners:
		made.curve.add_point(at(corner.x, corner.y, height))
	root.add_child(made)
	return made


func _shape(solid: Node, shape: Resource) -> Node:
	var holder: Node = build("CollisionShape")
	holder.shape = shape
	solid.add_child(holder)
	return holder
