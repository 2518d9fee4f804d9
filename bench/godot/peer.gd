extends RayCast2D
## Range, cone and line of sight, as a careful user would write them.

const Field = preload("field.gd")

var seen: Array[Node2D] = []

var _least_cosine: float = cos(deg_to_rad(Field.FOV / 2))


func _init() -> void:
	enabled = false
	hit_from_inside = true
	collision_mask = Field.WALL_LAYER


func look(targets: Array[Node2D]) -> void:
	seen.clear()
	var eye: Vector2 = global_position
	var ahead: Vector2 = global_transform.x
	for target: Node2D in targets:
		var offset: Vector2 = target.global_position - eye
		if offset.length_squared() > Field.RANGE * Field.RANGE:
			continue
		if ahead.dot(offset.normalized()) < _least_cosine:
			continue
		target_position = to_local(target.global_position)
		force_raycast_update()
		if not is_colliding():
			seen.append(target)
