@tool
extends "observer_part.gd"
## What LurkBrain2D and LurkBrain3D share.

const Breed = preload("breed.gd")
const Breeds = preload("breeds.gd")
const Chart = preload("chart.gd")
const Crush = preload("crush.gd")
const Figure = preload("figure.gd")
const Legs = preload("legs.gd")
const Patrol = preload("patrol.gd")
const Runner = preload("runner.gd")

const SENSES: Array[String] = ["sight", "hearing", "touch"]
const RESTARTED := "its kind or states changed"
## The body is measured once in this many steps.
const MEASURE_STEPS := 15

var kind: LurkKind
var team := 1
var moves_body := true
var is_turning: bool
var crosses_links := true
var start_facing: Vector3
var patrol := Patrol.new()
## What it wanted in the latest step.
var velocity: Vector3

var _legs := Legs.new()
var _crush := Crush.new()
var _breed: Breed
var _movement: Dictionary
## The actor that it was last applied to.
var _seat: int
var _facing: Vector3
## The body's forward when it was last in line with `_facing`.
var _forward: Vector3
## Whether the game, a step or a save has given it a facing.
var _is_faced: bool
## Whether a step or a save has fixed where it starts. A spawner may ask it things and then move it.
var _is_placed: bool
var _trial_figure := Figure.new()
var _until_measure := MEASURE_STEPS
var _link: int
var _is_dead: bool
var _is_angel: bool
var _has_stepped: bool
## The state that it was in when it was given another machine.
var _left_state: String
var _saved: Dictionary


func _init(own_node: Node, in_3d: bool) -> void:
	super(own_node, in_3d)
	role = Role.BRAIN
	runs_before = true
	runs_after = true
	is_turning = in_3d


func set_kind(resource: LurkKind) -> void:
	# A base class has no settings to give, so it counts as none.
	kind = follow(kind, resource if resource and resource._get_stock() else null)


func set_patrol(path: Node) -> void:
	patrol.set_path(path)
	touch()


func find_body() -> Node:
	return Places.holder_of(node, is_3d)


func turns_body() -> bool:
	return is_turning


func find_problems() -> PackedStringArray:
	var problems := warnings + patrol.find_problems()
	if not find_body() or (moves_body and not Legs.can_move(find_body())):
		problems.append(_word_bad_body())
	var trial := LurkCore.new()
	trial.create_world({})
	var resource := kind if kind else Breeds.default_kind(is_3d)
	var chart := Chart.new(node as LurkStateMachine)
	return problems + Breeds.draw(trial, "trial", resource, chart, Callable()).problems


func describe(defs: Dictionary) -> void:
	var own := space.breeds.resolve(kind)._to_defs()
	var def: Dictionary = defs["actor"]
	var body: Dictionary = own["actor"]
	def.merge(body)
	def["team"] = team
	for def_name: String in defs:
		if def_name != "actor" and (is_running or def_name == "sight" or def_name not in SENSES):
			defs[def_name] = own.get(def_name)
	_movement = own["movement"]
	var enemy: Dictionary = own["enemy"]
	var turns_round: bool = enemy.get("back_and_forth", false)
	patrol.set_turns_round(turns_round)


func apply() -> void:
	var core := space.core
	var body := actor.get_body()
	if _seat != actor.id:
		_sit(body)
	if not _facing or not _is_faced or Engine.is_editor_hint():
		_facing = _find_first_facing(body)
	_notice_turn(body)
	_face(body, _facing)
	core.set_movement(actor.id, _movement.merged({"host_moves": true}, true))
	space.navigation.want(actor.figure.radius, actor.figure.height)
	patrol.update(core, actor.id, body)
	_legs.feet = actor.figure.offset.y
	_check_life(body)
	_give_brain(core)


func withdraw() -> void:
	_get_runner().core = null
	velocity = Vector3.ZERO
	if actor and Legs.can_move(actor.get_body()):
		_crush.clear(actor.get_body())
		_legs.set_dead(actor.get_body(), false)


## Only the editor calls this. There it faces as its body does.
func keep_up() -> void:
	if actor and actor.id:
		_face(actor.get_body(), _facing)
		patrol.update(space.core, actor.id, actor.get_body())


func before_step() -> void:
	if not actor or not actor.id:
		return
	var body := actor.get_body()
	if not _is_placed:
		_take_place(body)
	_until_measure -= 1
	if _until_measure == 0:
		_check_size(body)
	patrol.update(space.core, actor.id, body)
	if not is_running:
		space.core.limit_stride(actor.id, 0.0)
	_notice_turn(body)
	if _get_runner().is_stale():
		touch()


func after_step(seconds: float) -> void:
	if not actor or actor.id != _seat or not is_running:
		velocity = Vector3.ZERO
		return
	_has_stepped = true
	var body := actor.get_body()
	var intent := space.core.get_intent(actor.id)
	if _is_dead:
		_check_life(body)
	var is_frozen := _is_angel and _is_frozen(intent)
	velocity = Vector3.ZERO if is_frozen else Places.widen(intent["velocity"])
	var facing := Places.widen(intent["facing"])
	if not (_is_dead or is_frozen or facing.is_equal_approx(_facing)):
		_face(body, facing)
	if moves_body and Legs.can_move(body):
		_move(body, intent, is_frozen, seconds)
	if _left_state:
		_tell_of_restart()
	var link: int = intent["link"]
	if link != _link and is_inside:
		_link = link
		if link:
			node.emit_signal(&"link_reached", intent["next"])


func take(event: Dictionary, other: Node) -> void:
	var brain: LurkBrain = node
	match event["type"]:
		LurkCore.EVENT_STATE:
			brain.state_changed.emit(event["from"], event["to"], event["reason"])
		LurkCore.EVENT_ARRIVED:
			brain.arrived.emit()
		LurkCore.EVENT_BLOCKED:
			brain.blocked.emit()
		LurkCore.EVENT_DAMAGED:
			brain.damaged.emit(other, event["amount"])
		LurkCore.EVENT_DIED:
			_check_life(actor.get_body())
			brain.died.emit(other)
		LurkCore.EVENT_WINDUP:
			brain.windup.emit(other, event["amount"])
		LurkCore.EVENT_HIT:
			brain.emit_signal(&"hit", other, event["amount"], event["at"])
		LurkCore.EVENT_MISS:
			brain.missed.emit(other)
		LurkCore.EVENT_LOOPED:
			_get_runner().report(["Its states went round in circles, and were cut off."])


func save() -> Variant:
	var runner := _get_runner()
	if not runner.core:
		return null
	var saved := {"kind": _breed.title, "state": runner.get_state(), "data": runner.save_state()}
	saved["is_entered"] = runner.entered != null
	saved["suspended"] = (node as LurkBrain).suspended
	saved["velocity"] = actor.get_body().get(&"velocity")
	return saved


func before_restore(saved: Variant) -> void:
	if saved != null and _get_runner().chart:
		var title: String = saved["kind"]
		space.breeds.expect(title, space.breeds.resolve(kind), _get_runner().chart)


func restore(saved: Variant) -> void:
	_get_runner().core = null
	_saved = {} if saved == null else saved
	_left_state = ""
	_link = 0
	velocity = Vector3.ZERO
	_seat = actor.id if actor and _saved else 0
	if _seat:
		var body := actor.get_body()
		_facing = Places.widen(space.core.get_actor(_seat)["facing"])
		_forward = Vector3.ZERO
		_is_faced = true
		_is_placed = true
		patrol.resume(body)
		if moves_body and Legs.can_move(body) and _saved["velocity"] != null:
			body.set(&"velocity", _saved["velocity"])
		(node as LurkBrain).suspended = _saved["suspended"]


func reset() -> void:
	var core := get_core()
	if not core:
		return
	velocity = Vector3.ZERO
	_left_state = ""
	_has_stepped = false
	if moves_body and Legs.can_move(actor.get_body()):
		_legs.halt(actor.get_body())
	touch()
	core.reset_actor(actor.id)
	if is_inside and actor:
		_check_life(actor.get_body())


func get_facing() -> Vector3:
	get_core()
	return _facing


func set_facing(direction: Vector3) -> void:
	if not direction or not direction.is_finite():
		return
	_is_faced = true
	if get_core():
		_face(actor.get_body(), direction.normalized())
	else:
		_facing = direction.normalized()


## What it has in mind, or an empty Dictionary.
func get_focus() -> Dictionary:
	return space.core.get_focus(actor.id) if get_core() and _get_runner().core else {}


func get_target() -> Node:
	var target: int = get_focus().get("target", 0)
	return space.find_body(target) if target else null


## Whether the latest look of any of its body's eyes saw `body`.
func sees(body: Node) -> bool:
	var target := space.find_id(body) if get_core() else 0
	if not target:
		return false
	for eye: Eye in actor.eyes.values():
		if eye.sensor and space.core.get_report(eye.sensor, target).get("can_see", false):
			return true
	return false


func go_to(goal: Variant, distance: float, pace: float) -> void:
	if _can_obey() and space.core.set_pace(actor.id, pace):
		space.core.go_to(actor.id, goal, distance)


func look_at(place: Variant) -> void:
	if _can_obey():
		space.core.look_at(actor.id, place)


func shove(offset: Variant, seconds: float) -> void:
	if _can_obey():
		space.core.shove(actor.id, offset, seconds)


func _get_runner() -> Runner:
	return (node as LurkBrain)._runner


func _can_obey() -> bool:
	return get_core() and not get_vitals()["dead"]


func _word_bad_body() -> String:
	var wanted := "CharacterBody3D" if is_3d else "CharacterBody2D"
	return "Its parent must be a %s, or with moves_body off, any node with a place." % wanted


## It has a new actor.
func _sit(body: Node) -> void:
	_seat = actor.id
	_has_stepped = false
	_is_placed = false
	patrol.touch()
	if moves_body and not Legs.can_move(body) and not Engine.is_editor_hint():
		_get_runner().report([_word_bad_body()])


func _find_first_facing(body: Node) -> Vector3:
	return (start_facing if start_facing else Places.forward_of(body)).normalized()


func _take_place(body: Node) -> void:
	patrol.touch()
	if not _is_faced:
		_face(body, _find_first_facing(body))
	_is_faced = true
	_is_placed = true


## Each size costs a navmesh, so a new one counts only once it has held for two measurements.
func _check_size(body: Node) -> void:
	_until_measure = MEASURE_STEPS
	if not _trial_figure.measure(body) and not _trial_figure.has_size_of(actor.figure):
		touch()


## The game may turn the body too.
func _notice_turn(body: Node) -> void:
	if is_turning and _forward and Places.forward_of(body) != _forward:
		_face(body, Places.forward_of(body).normalized())


func _face(body: Node, facing: Vector3) -> void:
	if is_turning and not Engine.is_editor_hint():
		Legs.turn(body, facing)
	_facing = facing
	_forward = Places.forward_of(body)
	actor.face(facing)


## Whether an angel must not be moved at all: not by gravity, a jostle or knockback either.
func _is_frozen(intent: Dictionary) -> bool:
	if _is_dead or (node as LurkBrain).suspended:
		return false
	var may_move := _get_runner().entered or space.core.get_state(actor.id) == "repositioning"
	return not (may_move and intent["velocity"]) and space.core.is_watched(actor.id)


func _move(body: Node, intent: Dictionary, is_frozen: bool, seconds: float) -> void:
	if is_frozen:
		_legs.halt(body)
	elif _is_dead:
		_legs.lie(body, seconds)
	elif not intent["link"]:
		# A nudge could take an angel into view.
		var is_idle := not velocity and not _is_angel
		_legs.walk(body, _crush.get_nudge(space, actor) if is_idle else velocity, seconds)
		_crush.update(space, actor, velocity, seconds)
	elif crosses_links:
		_legs.glide(body, velocity, seconds)


func _check_life(body: Node) -> void:
	_is_dead = space.core.get_vitals(actor.id)["dead"]
	if Legs.can_move(body):
		_legs.set_dead(body, _is_dead and moves_body)


## Last in `apply`, because a state's hook may free anything.
func _give_brain(core: LurkCore) -> void:
	var runner := _get_runner()
	var id := actor.id
	if runner.is_stale():
		runner.read_chart()
	var present := core.get_kind(id)
	var last := _breed
	_breed = space.breeds.find(space.breeds.resolve(kind), runner.chart, present, node)
	_is_angel = _breed.resource._get_stock() == "angel"
	if _breed != last and not Engine.is_editor_hint():
		runner.report(_breed.problems)
	var saved := _saved
	_saved = {}
	var wanted := _breed.id if _breed.can_live() else 0
	var is_replaced := runner.entered and runner.entered != runner.find_state(core.get_state(id))
	if saved or wanted != present or is_replaced:
		var state := Chart.name_of(runner.entered) if runner.entered else core.get_state(id)
		runner.exit_state()
		if wanted != present and _is_seated(id):
			_change_machine(core, wanted, str(saved.get("state", state)), not saved.is_empty())
			saved = {}
	if not _is_seated(id):
		return
	runner.core = core if wanted else null
	runner.id = id
	if wanted:
		_run(core, runner, saved)


func _is_seated(id: int) -> bool:
	return is_inside and actor and actor.id == id


## A chart cannot change under a machine, so a new one starts and is sent to the same state.
func _change_machine(core: LurkCore, wanted: int, state: String, is_restored: bool) -> void:
	var id := actor.id
	_left_state = core.get_state(id) if _has_stepped and not is_restored else ""
	core.set_brain(id, wanted)
	if wanted and state in _breed.states and (_has_stepped or is_restored):
		core.request_state(id, state, RESTARTED)


func _run(core: LurkCore, runner: Runner, saved: Dictionary) -> void:
	var is_suspended := (node as LurkBrain).suspended
	if is_suspended:
		core.suspend_brain(runner.id, true)
	else:
		# A disabled brain keeps its orders.
		core.suspend_machine(runner.id, not is_running)
	if not saved:
		runner.give_facts()
		runner.give_request()
		return
	_has_stepped = true
	var is_entered: bool = saved["is_entered"] and saved["state"] == core.get_state(runner.id)
	runner.resume(is_entered, saved["data"])


## The new machine's first state is no transition to the core, but it is one to the game.
func _tell_of_restart() -> void:
	var left := _left_state
	_left_state = ""
	var first := _get_runner().get_first_state()
	if first != left:
		(node as LurkBrain).state_changed.emit(left, first, RESTARTED)
