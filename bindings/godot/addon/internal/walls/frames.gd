@tool
extends RefCounted
## What a transform does to a shape.

## Float rounding leaves a turned basis this far from a pure rotation.
const ROUNDING: float = 4e-6


static func flatten(basis: Basis) -> Transform2D:
	return Transform2D(Vector2(basis.x.x, basis.x.y), Vector2(basis.y.x, basis.y.y), Vector2.ZERO)


## Whether the transform leaves a shape any size, within the core's range.
static func is_usable(frame: Transform3D) -> bool:
	return frame.is_finite() and frame.basis.determinant() != 0.0 and frame.origin.length() < 1e9


static func is_rotation(basis: Basis) -> bool:
	var square: Basis = basis.transposed() * basis
	var error: Vector3 = (square.x - Vector3.RIGHT).abs()
	error = error.max((square.y - Vector3.UP).abs()).max((square.z - Vector3.BACK).abs())
	return error[error.max_axis_index()] < ROUNDING and basis.determinant() > 0.0


static func is_diagonal(basis: Basis) -> bool:
	return basis == Basis.from_scale(Vector3(basis.x.x, basis.y.y, basis.z.z))
