extends "res://tests/case.gd"
## The base of the tests that play in a yard.

const Yard = preload("yard.gd")


## Runs a test in a 2D yard, and then in a 3D one.
func both(run: Callable) -> void:
	for is_3d: bool in [false, true]:
		var yard := Yard.new(stage, is_3d)
		await run.call(yard)
		yard.close()
