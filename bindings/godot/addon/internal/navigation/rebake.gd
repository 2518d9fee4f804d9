@tool
extends RefCounted
## A 3D bake on another thread. It is taken up in a set frame, so a game plays the same everywhere.

const Baker = preload("baker.gd")
const Ground = preload("ground.gd")
const Walls = preload("../walls/walls.gd")

const FRAMES: int = 60

## The walls' `fixed_revision` that it is for.
var revision: int

var _due_at: int
var _task: int
var _grounds: Array[Ground] = []


## Each size is a radius and a height. `finish` must be called.
func _init(walls: Walls, box: AABB, sizes: PackedVector2Array) -> void:
	revision = walls.ledger.fixed_revision
	_due_at = Engine.get_physics_frames() + FRAMES
	_task = WorkerThreadPool.add_task(_run.bind(Baker.gather_3d(walls), box, sizes))


func is_due() -> bool:
	return Engine.get_physics_frames() >= _due_at


## Waits if it must, and gives the ground for each size.
func finish() -> Array[Ground]:
	WorkerThreadPool.wait_for_task_completion(_task)
	return _grounds


func _run(faces: NavigationMeshSourceGeometryData3D, box: AABB, sizes: PackedVector2Array) -> void:
	for size: Vector2 in sizes:
		_grounds.append(Baker.bake_3d(faces, box, size.x, size.y))
