@tool
extends "source.gd"
## The walls of a GridMap. Each cell is a group.

const Shapes3D = preload("shapes_3d.gd")

## Each record of the map's data starts with a cell's x, y and z, and two bytes of padding.
const COORDS_SIZE: int = 8
## A vertex that is this near to a side of its cell, in cells, is put on it to seal the seam.
const SNAP: float = 1e-5

## Counts the changes to its cells and its library.
var cell_revision: int

var _grid: GridMap
var _data: PackedByteArray
var _layout: Array
## The defs of each item and orientation, measured in cells from the cell's corner.
var _patterns: Dictionary[Vector2i, Array] = {}


func _init(ledger: Ledger, new_node: Node) -> void:
	super(ledger, new_node)
	_grid = node as GridMap


## Where an item's own frame lies in the map's.
static func place(grid: GridMap, cell: Vector3i) -> Transform3D:
	var basis: Basis = grid.get_cell_item_basis(cell).scaled(Vector3.ONE * grid.cell_scale)
	return Transform3D(basis, grid.map_to_local(cell))


func poll() -> void:
	if _get_layout() != _layout:
		reshape()
	elif not _ledger.changes.get(key, 0) & LurkCore.WALL_RESHAPED and _basis.determinant() != 0.0:
		for cell: Vector3i in _compare():
			_put(cell, _describe(cell))


func _get_layout() -> Array:
	var centre: Vector3 = _grid.map_to_local(Vector3i.ZERO)
	return [_grid.mesh_library, _grid.cell_scale, _grid.cell_size, centre]


func _compare() -> Dictionary[Vector3i, bool]:
	var words: PackedInt32Array = _grid.get(&"data")["cells"]
	var data: PackedByteArray = words.to_byte_array()
	var keys: PackedByteArray = _ledger.core.compare_cells(_data, data, 0, COORDS_SIZE)
	var cells: Dictionary[Vector3i, bool] = {}
	for at: int in range(0, keys.size(), COORDS_SIZE):
		var x: int = keys.decode_s16(at)
		cells[Vector3i(x, keys.decode_s16(at + 2), keys.decode_s16(at + 4))] = true
	_data = data
	cell_revision += int(not cells.is_empty())
	return cells


func _watch_node() -> void:
	unwatch()
	_watch(node, LurkCore.AS_GRID)


func _read() -> void:
	_watch_node()
	cell_revision += 1
	_ledger.polled[key] = true
	_layout = _get_layout()
	_patterns.clear()
	var resources: Array[Resource] = []
	var library: MeshLibrary = _grid.mesh_library
	if library:
		resources.append(library)
		for item: int in library.get_item_list():
			for entry: Variant in library.get_item_shapes(item):
				if entry is Shape3D:
					resources.append(entry)
	_listen(resources)
	_data = []
	var cells: Dictionary[Vector3i, bool] = _compare()
	for cell: Vector3i in _groups:
		cells[cell] = true
	for cell: Vector3i in cells:
		_put(cell, _describe(cell))


func _describe(cell: Vector3i) -> Array[Dictionary]:
	var defs: Array[Dictionary] = []
	var item: int = _grid.get_cell_item(cell)
	if item < 0 or not _grid.mesh_library:
		return defs
	var name: Vector2i = Vector2i(item, _grid.get_cell_item_orientation(cell))
	if not _patterns.has(name):
		_patterns[name] = _make_patterns(item, _grid.get_cell_item_basis(cell))
	# Adding the cell before scaling gives neighbours the very same vertices.
	var shift: Transform3D = Transform3D(Basis.IDENTITY, cell)
	var frame: Transform3D = Transform3D(_basis * Basis.from_scale(_grid.cell_size))
	for pattern: Dictionary in _patterns[name]:
		var def: Dictionary = pattern.duplicate()
		for field: StringName in [&"a", &"b", &"points"]:
			if def.has(field):
				def[field] = frame * (shift * def[field])
		defs.append(def)
	return defs


func _make_patterns(item: int, orientation: Basis) -> Array[Dictionary]:
	var patterns: Array[Dictionary] = []
	var library: MeshLibrary = _grid.mesh_library
	var entries: Array = library.get_item_shapes(item) if item in library.get_item_list() else []
	var basis: Basis = orientation.scaled(Vector3.ONE * _grid.cell_scale)
	var centre: Transform3D = Transform3D(basis, _grid.map_to_local(Vector3i.ZERO))
	var to_cells: Basis = (_basis * Basis.from_scale(_grid.cell_size)).inverse()
	for index: int in range(0, entries.size(), 2):
		var shape: Shape3D = entries[index]
		var local: Transform3D = entries[index + 1]
		var frame: Transform3D = Transform3D(_basis) * centre * local
		if Frames.is_usable(frame):
			patterns.append_array(Shapes3D.describe(shape, frame))
	for def: Dictionary in patterns:
		for field: StringName in [&"a", &"b"]:
			if def.has(field):
				var point: Vector3 = def[field]
				def[field] = _snap(to_cells * point)
		if def.has(&"points"):
			var points: PackedVector3Array = def[&"points"]
			for index: int in points.size():
				points[index] = _snap(to_cells * points[index])
	return patterns


## Half cells count too, for a map whose cells are not centred.
func _snap(point: Vector3) -> Vector3:
	var side: Vector3 = point.snappedf(0.5)
	for axis: int in 3:
		if absf(point[axis] - side[axis]) < SNAP:
			point[axis] = side[axis]
	return point
