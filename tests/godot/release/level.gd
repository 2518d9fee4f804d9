extends "../cases/yard.gd"
## The level of the releases' saves. They know its nodes by their paths, so add to it and no more.

const Spy = preload("../cases/spy_state.gd")

var thief: Node
var hunter: LurkBrain
var sleeper: LurkBrain
var victim: LurkBrain
var camera: Node


func _init(stage: Node, in_3d: bool) -> void:
	super(stage, in_3d)
	wall(0, 0, 1, 6).name = "Wall"
	thief = player(9, 0, {"full_health": 50})
	hunter = _name(enemy(make("Melee", {"knows_prey": true}), -6, 1), "Hunter")
	victim = _name(enemy("Ranged", -9, 9), "Victim")
	sleeper = _name(enemy(null, -9, -9), "Sleeper")
	sleeper.add_child(Spy.new("Nap"))
	sleeper.facts = ["tired"]
	sleeper.rules = [LurkRule.make("nap", "idle", "time > 99")]
	camera = make("Sensor")
	camera.position = at(0, 0, HEIGHT / 2)
	body("Camera", 5, 0).add_child(camera)


func _name(brain: LurkBrain, title: String) -> LurkBrain:
	brain.get_parent().name = title
	return brain
