@tool
extends "source.gd"
## The walls of a TileMapLayer. Each strip of a row is a group, in which full tiles are merged.

const CellSpy = preload("cell_spy.gd")
const Shapes2D = preload("shapes_2d.gd")
const Tiles = preload("tiles.gd")

## A strip is 2 to this power cells long.
const STRIP_BITS: int = 4
## The layer's data is a header and then a record for each cell, which starts with its x and y.
const HEADER_SIZE: int = 2
const RECORD_SIZE: int = 12
const COORDS_SIZE: int = 4
## Comparing more cells than this in each step is dearer than being told of them.
const MAX_COMPARED: int = 2048
## The signal of a layer that tells of its cells.
const NEWS: StringName = &"lurk_cells_changed"

## Counts the changes to its cells and its tile set.
var cell_revision: int

var _layer: TileMapLayer
var _tile_set: TileSet
var _tiles: Tiles
## The process frame of the last whole reading.
var _read_at: int
var _data: PackedByteArray
var _is_told: bool
var _stale: Dictionary[Vector2i, bool] = {}


func _init(ledger: Ledger, new_node: Node) -> void:
	super(ledger, new_node)
	_layer = node as TileMapLayer
	_layer.changed.connect(_note_property)


func close() -> void:
	super()
	if is_instance_valid(_layer) and _layer.get_script() == CellSpy:
		_layer.set_script(null)


func poll() -> void:
	if not _tiles or _ledger.changes.has(key) and _ledger.changes[key] & LurkCore.WALL_RESHAPED:
		return
	if not (_is_told and _layer.has_signal(NEWS)) and not _compare():
		_ask_to_be_told()
	if _stale.is_empty():
		return
	cell_revision += 1
	if _basis.determinant() != 0.0:
		for strip: Vector2i in _stale:
			_put(strip, _describe(strip))
	_stale.clear()


## Returns whether any cell has changed.
func _compare() -> bool:
	var data: PackedByteArray = _layer.get_tile_map_data_as_array()
	var keys: PackedByteArray = _ledger.core.compare_cells(_data, data, HEADER_SIZE, COORDS_SIZE)
	for at: int in range(0, keys.size(), COORDS_SIZE):
		_stale[Vector2i(keys.decode_s16(at) >> STRIP_BITS, keys.decode_s16(at + 2))] = true
	_data = data
	return not keys.is_empty()


## Waits for a later frame than the reading, by when the layer has no old news left to tell.
func _ask_to_be_told() -> void:
	_is_told = false
	if Engine.is_editor_hint() or Engine.get_process_frames() <= _read_at + 1:
		return
	if _data.size() > MAX_COMPARED * RECORD_SIZE and not _layer.get_script():
		_layer.set_script(CellSpy)
	if _layer.has_signal(NEWS):
		_is_told = true
		if not _layer.is_connected(NEWS, _note_cells):
			_layer.connect(NEWS, _note_cells)


## The layer announces every property, even its colour, but not its cells.
func _note_property() -> void:
	_ledger.mark(key, LurkCore.WALL_SWITCHED)
	if _layer.tile_set != _tile_set:
		reshape()


func _note_cells(cells: Array[Vector2i]) -> void:
	for cell: Vector2i in cells:
		_stale[Vector2i(cell.x >> STRIP_BITS, cell.y)] = true


func _get_layers() -> int:
	return 0


func _collides() -> bool:
	return _layer.enabled and _layer.collision_enabled


func _is_meant_to_move() -> bool:
	return _layer.use_kinematic_bodies


func _can_turn() -> bool:
	return not Frames.is_diagonal(_basis)


func _watch_node() -> void:
	unwatch()
	_watch(node, LurkCore.AS_PLACE_2D)


func _read() -> void:
	_watch_node()
	cell_revision += 1
	_read_at = Engine.get_process_frames()
	_is_told = false
	_tile_set = _layer.tile_set
	var resources: Array[Resource] = []
	if _tile_set:
		resources.append(_tile_set)
	_listen(resources)
	var has_walls: bool = _tile_set and _tile_set.get_physics_layers_count() > 0
	var has_ground: bool = _tile_set and _tile_set.get_navigation_layers_count() > 0
	if not (has_walls or (has_ground and _ledger.is_navigating)):
		_tiles = null
		_clear()
		_ledger.polled.erase(key)
		return
	_tiles = Tiles.new(_layer)
	_ledger.polled[key] = true
	_data = []
	_compare()
	for strip: Vector2i in _groups:
		_stale[strip] = true
	for strip: Vector2i in _stale:
		_put(strip, _describe(strip))
	_stale.clear()


func _describe(strip: Vector2i) -> Array[Dictionary]:
	var defs: Array[Dictionary] = []
	var frame: Transform2D = Frames.flatten(_basis)
	var first: int = strip.x << STRIP_BITS
	var end: int = first + (1 << STRIP_BITS)
	var run_start: int = first
	var run_layers: int = 0
	for x: int in range(first, end + 1):
		var tile: Tiles.Tile = _tiles.at(Vector2i(x, strip.y)) if x < end else null
		var full_layers: int = tile.full_layers if tile else 0
		if full_layers != run_layers:
			if run_layers:
				defs.append(_describe_run(run_start, x, strip.y, frame))
				defs[-1][&"layers"] = run_layers
			run_start = x
			run_layers = full_layers
		for index: int in tile.polygons.size() if tile else 0:
			var centre: Transform2D = Transform2D(0.0, _layer.map_to_local(Vector2i(x, strip.y)))
			defs.append_array(Shapes2D.polygon(centre * tile.polygons[index], frame))
			defs[-1][&"layers"] = tile.layers[index]
	return defs


## A turned run has a corner at every cell, so that it is rounded just as the rows beside it are.
func _describe_run(start: int, end: int, y: int, frame: Transform2D) -> Dictionary:
	var size: Vector2 = _layer.tile_set.tile_size
	if Frames.is_diagonal(_basis):
		return Shapes2D.rectangle(Vector2(start, y) * size, Vector2(end, y + 1) * size, frame)
	var points: PackedVector2Array = []
	for x: int in range(start, end + 1):
		points.append(Vector2(x, y) * size)
	for x: int in range(end, start - 1, -1):
		points.append(Vector2(x, y + 1) * size)
	return Shapes2D.polygon(points, frame)[0]
