extends CharacterBody2D
## Shows what a guard sees and how sure it is. Its LurkBrain2D does all the thinking and walking.

const Token = preload("../common/token.gd")

const CALM: Color = Color("f2d16b")
const CURIOUS: Color = Color("f2994a")
const HOSTILE: Color = Color("f25f5c")

@onready var brain: LurkBrain2D = $LurkBrain2D
@onready var _token: Token = $Token


func _process(_delta: float) -> void:
	_token.facing = brain.facing
	_token.meter = brain.get_awareness()
	match brain.state:
		"chase", "attack":
			_token.color = HOSTILE
		"alert", "investigate", "search":
			_token.color = CURIOUS
		_:
			_token.color = CALM
	queue_redraw()


## The outline is the eye and then the rim, so it is drawn as a fan that fades outwards.
func _draw() -> void:
	var cone: PackedVector2Array = global_transform.affine_inverse() * brain.get_outline()
	var near: Color = Color(_token.color, 0.3)
	for index: int in range(2, cone.size()):
		var corners: PackedVector2Array = [cone[0], cone[index - 1], cone[index]]
		draw_primitive(corners, [near, _fade(corners[1]), _fade(corners[2])], [])
	if cone:
		draw_polyline(cone + cone.slice(0, 1), Color(near, 0.25), 1, true)


func _fade(point: Vector2) -> Color:
	var kind: LurkGuard2D = brain.kind
	return Color(_token.color, lerpf(0.3, 0.06, point.length() / kind.sight_range))
