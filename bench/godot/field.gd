extends SubViewport
## One side's copy of the `godot` workload, in a physics world of its own.

const SIDE: float = 2000.0
const RANGE: float = 300.0
const FOV: float = 120.0
const WALL_LAYER: int = 1
const BODY_LAYER: int = 2
## Pixels and radians a tick.
const STRIDE: float = 1.6
const TURN: float = 0.03

var enemies: Array[Node2D] = []
var targets: Array[Node2D] = []

var _random: RandomNumberGenerator = RandomNumberGenerator.new()


func _init() -> void:
	_random.seed = 1
	for index: int in 400:
		var box: RectangleShape2D = RectangleShape2D.new()
		box.size = Vector2(_random.randf_range(20, 60), _random.randf_range(20, 60))
		_add(StaticBody2D.new(), box, WALL_LAYER)
	var disc: CircleShape2D = CircleShape2D.new()
	for index: int in 1032:
		var group: Array[Node2D] = enemies if index < 1000 else targets
		group.append(_add(CharacterBody2D.new(), disc, BODY_LAYER))


## Everyone walks and turns a little, and wraps round at the edges.
func move() -> void:
	for body: Node2D in enemies + targets:
		body.rotation += _random.randf_range(-TURN, TURN)
		body.position = (body.position + body.transform.x * STRIDE).posmod(SIDE)


func _add(body: PhysicsBody2D, shape: Shape2D, layer: int) -> Node2D:
	var holder: CollisionShape2D = CollisionShape2D.new()
	holder.shape = shape
	body.add_child(holder)
	body.collision_layer = layer
	body.collision_mask = WALL_LAYER
	body.position = Vector2(_random.randf(), _random.randf()) * SIDE
	body.rotation = _random.randf() * TAU
	add_child(body)
	return body
