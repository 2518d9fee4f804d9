extends SceneTree
## The `godot` workload. Its arguments are the runs and the ticks in each, and it prints one line of
## JSON. Lurk's time is all that the add-on does in a tick, with the signals and their handlers.

signal timed

const Field = preload("field.gd")
const Peer = preload("peer.gd")

## Enough for the first memories to have run out.
const WARM_UP: int = 200

var _ours: Field = Field.new()
var _theirs: Field = Field.new()
var _sensors: Array[LurkSensor2D] = []
var _peers: Array[Peer] = []
var _signals: int
var _start: int
var _elapsed: int


func _initialize() -> void:
	var sight: LurkSight2D = LurkSight2D.new()
	sight.range = Field.RANGE
	sight.fov = Field.FOV
	for enemy: Node2D in _ours.enemies:
		var sensor: LurkSensor2D = LurkSensor2D.new()
		sensor.sight = sight
		sensor.noticed.connect(_count_signal)
		sensor.lost.connect(_count_signal)
		enemy.add_child(sensor)
		_sensors.append(sensor)
	for target: Node2D in _ours.targets:
		target.add_child(LurkTarget2D.new())
	for enemy: Node2D in _theirs.enemies:
		_peers.append(Peer.new())
		enemy.add_child(_peers[-1])
	root.add_child(_ours)
	root.add_child(_theirs)
	var arguments: PackedStringArray = OS.get_cmdline_user_args()
	await _race(int(arguments[0]), int(arguments[1]))
	quit()


func _race(runs: int, ticks: int) -> void:
	await _run_ours(WARM_UP)
	for tick: int in WARM_UP:
		_theirs.move()
	_signals = 0
	var row: Dictionary = {"ours_ms": INF, "peer_ms": INF, "pairs": 0, "disputed": 0}
	for run: int in runs:
		var ours: float = await _run_ours(ticks)
		var theirs: float = await _run_theirs(ticks)
		row["ours_ms"] = min(row["ours_ms"], ours)
		row["peer_ms"] = min(row["peer_ms"], theirs)
		_compare(row)
	row["signals"] = float(_signals) / (runs * ticks)
	row["godot"] = "{major}.{minor}.{patch}".format(Engine.get_version_info())
	print(JSON.stringify(row))


## The other side stands still meanwhile, physics and all.
func _give_turn(field: Field) -> void:
	for side: Field in [_ours, _theirs]:
		PhysicsServer2D.space_set_active(side.world_2d.space, side == field)


func _run_ours(ticks: int) -> float:
	_elapsed = 0
	_give_turn(_ours)
	for tick: int in ticks:
		await physics_frame
		_ours.move()
		_start_clock.call_deferred()
		await timed
	return _elapsed / 1000.0 / ticks


## The add-on defers its tick twice from the frame's signal, so it comes between these two calls.
func _start_clock() -> void:
	_stop_clock.call_deferred()
	_start = Time.get_ticks_usec()


func _stop_clock() -> void:
	_elapsed += Time.get_ticks_usec() - _start
	timed.emit()


func _run_theirs(ticks: int) -> float:
	var elapsed: int = 0
	_give_turn(_theirs)
	for tick: int in ticks:
		await physics_frame
		_theirs.move()
		var start: int = Time.get_ticks_usec()
		for peer: Peer in _peers:
			peer.look(_theirs.targets)
		elapsed += Time.get_ticks_usec() - start
	return elapsed / 1000.0 / ticks


func _compare(row: Dictionary) -> void:
	for enemy: int in _sensors.size():
		row["pairs"] += _peers[enemy].seen.size()
		for target: int in _ours.targets.size():
			var is_seen: bool = _theirs.targets[target] in _peers[enemy].seen
			row["disputed"] += int(is_seen != _sensors[enemy].sees(_ours.targets[target]))


func _count_signal(_target: Node2D, _sense: Lurk.Sense) -> void:
	_signals += 1
