@tool
extends RefCounted
## The shape of a 3D cone, as marks: a web of rays from the eye, each cut short by the first wall.

const Space = preload("../internal/space.gd")

const SPOKES: int = 32
## Every this many spokes, one is drawn.
const RIB_EVERY: int = 4
## The most between rings, in degrees.
const RING_STEP: float = 15.0


## `slice` is the cone's own mark, and `owner` is its actor. A flat cone has no top or bottom, so it
## gets no volume.
static func outline(space: Space, slice: Dictionary, owner: int) -> Array[Dictionary]:
	var marks: Array[Dictionary] = []
	var sensor: int = slice["subject"]
	var def: Dictionary = space.core.get_sensor(sensor)
	if def["flat"]:
		return marks
	var eye: Vector3 = slice["points"][0]
	var rings: Array[PackedVector3Array] = _cast_rings(space.core, def, eye, owner)
	var colour: Color = slice["colour"]
	var has_sides: bool = def["cone"] and def["fov"] < 360
	for ring: PackedVector3Array in rings:
		marks.append(_mark(LurkCore.MARK_LINE, ring, colour))
	for spoke: int in range(0, SPOKES, RIB_EVERY):
		var rib: PackedVector3Array = []
		for ring: PackedVector3Array in rings:
			rib.append(ring[spoke])
		if has_sides:
			rib.append(eye)
		marks.append(_mark(LurkCore.MARK_LINE, rib, colour))
	if has_sides:
		var sides: PackedVector3Array = PackedVector3Array([eye]) + rings[-1]
		marks.append(_mark(LurkCore.MARK_POLYGON, sides, Color(colour, colour.a / 3)))
	return marks


## Closed rings round the facing, from the middle of the cone to its edge.
static func _cast_rings(
	core: LurkCore, def: Dictionary, eye: Vector3, owner: int
) -> Array[PackedVector3Array]:
	var carrier: int = def["mount"] if def["mount"] else owner
	var facing: Vector3 = core.get_actor(carrier)["facing"]
	facing = facing.normalized()
	var side: Vector3 = facing.cross(Vector3.UP if absf(facing.y) < 0.99 else Vector3.RIGHT)
	var half: float = def["fov"] / 2.0 if def["cone"] else 180.0
	var filter: Dictionary = {"layers": def["blocking_layers"], "looker": owner}
	var steps: int = ceili(half / RING_STEP)
	var rings: Array[PackedVector3Array] = []
	for step: int in steps + 1:
		var ray: Vector3 = facing.rotated(side.normalized(), deg_to_rad(half * step / steps))
		var ring: PackedVector3Array = []
		for spoke: int in SPOKES:
			var end: Vector3 = eye + ray.rotated(facing, TAU * spoke / SPOKES) * def["range"]
			if def["line_of_sight"]:
				end = core.cast_ray(eye, end, filter)["point"]
			ring.append(end)
		rings.append(ring + ring.slice(0, 1))
	return rings


static func _mark(shape: int, points: PackedVector3Array, colour: Color) -> Dictionary:
	return {"shape": shape, "part": 0, "points": points, "colour": colour, "edged": false}
