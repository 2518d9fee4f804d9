@tool
extends RefCounted
## The navigation that the scene has of its own: regions, and the polygons of tiles and grid cells.

const Frames = preload("../walls/frames.gd")
const GridSource = preload("../walls/grid_source.gd")
const Ground = preload("ground.gd")
const Places = preload("../places.gd")
const TileSource = preload("../walls/tile_source.gd")
const Tiles = preload("../walls/tiles.gd")
const Walls = preload("../walls/walls.gd")

var _walls: Walls
## What each node was like when it was last looked at. Empty while it gives no ground.
var _states: Dictionary[Node, Array] = {}
var _has_changed: bool


func _init(walls: Walls) -> void:
	_walls = walls


func consider(node: Node) -> void:
	var is_region: bool = node is NavigationRegion2D or node is NavigationRegion3D
	if not (is_region or node is TileMapLayer or node is GridMap) or not _walls.is_here(node):
		return
	_states[node] = []
	if is_region:
		for news: StringName in _signals_of(node):
			node.connect(news, _forget.bind(node))


func drop(node: Node) -> void:
	if not _states.has(node):
		return
	_has_changed = _has_changed or not _states[node].is_empty()
	_states.erase(node)
	if node is NavigationRegion2D or node is NavigationRegion3D:
		for news: StringName in _signals_of(node):
			node.disconnect(news, _forget)


## Whether `gather` might give something else than it last did.
func poll() -> bool:
	for node: Node in _states:
		var state: Array = _get_state(node)
		if state != _states[node]:
			_states[node] = state
			_has_changed = true
	var has_changed: bool = _has_changed
	_has_changed = false
	return has_changed


func gather() -> Ground:
	var ground: Ground = Ground.new()
	for node: Node in _states:
		if _states[node].is_empty() or not Frames.is_usable(Places.transform_of(node)):
			continue
		if node is NavigationRegion2D:
			var flat: NavigationRegion2D = node
			ground.add_region(flat.navigation_polygon, flat.global_transform, flat.travel_cost)
		elif node is NavigationRegion3D:
			var region: NavigationRegion3D = node
			_add_mesh(ground, region.navigation_mesh, region.global_transform, region.travel_cost)
		elif node is TileMapLayer:
			_add_tiles(ground, node as TileMapLayer)
		else:
			_add_cells(ground, node as GridMap)
	return ground


func _signals_of(region: Node) -> Array[StringName]:
	if region is NavigationRegion2D:
		return [&"navigation_polygon_changed", &"bake_finished"]
	return [&"navigation_mesh_changed", &"bake_finished"]


func _forget(node: Node) -> void:
	_has_changed = _has_changed or not _states[node].is_empty()


func _get_state(node: Node) -> Array:
	if node is TileMapLayer:
		var layer: TileMapLayer = node
		var tiles: TileSource = _walls.sources[node.get_instance_id()]
		if layer.enabled and layer.navigation_enabled and layer.tile_set:
			if layer.tile_set.get_navigation_layers_count() > 0:
				return [layer.global_transform, tiles.cell_revision]
	elif node is GridMap:
		var grid: GridMap = node
		var cells: GridSource = _walls.sources[node.get_instance_id()]
		if grid.bake_navigation and grid.mesh_library:
			return [grid.global_transform, cells.cell_revision]
	elif node.get(&"enabled"):
		var is_flat: bool = node is NavigationRegion2D
		var mesh: Resource = node.get(&"navigation_polygon" if is_flat else &"navigation_mesh")
		if mesh:
			var count: int = mesh.call(&"get_polygon_count")
			return [Places.transform_of(node), node.get(&"travel_cost"), mesh, count]
	return []


func _add_mesh(ground: Ground, mesh: NavigationMesh, frame: Transform3D, cost: float) -> void:
	if mesh and mesh.get_polygon_count() > 0:
		ground.add_mesh(mesh, frame, cost)
		ground.radius = minf(ground.radius, mesh.agent_radius)
		ground.max_step = maxf(ground.max_step, mesh.agent_max_climb)


func _add_cells(ground: Ground, grid: GridMap) -> void:
	var library: MeshLibrary = grid.mesh_library
	var items: PackedInt32Array = library.get_item_list()
	for cell: Vector3i in grid.get_used_cells():
		var item: int = grid.get_cell_item(cell)
		if items.has(item):
			var frame: Transform3D = grid.global_transform * GridSource.place(grid, cell)
			frame *= library.get_item_navigation_mesh_transform(item)
			_add_mesh(ground, library.get_item_navigation_mesh(item), frame, 1.0)


func _add_tiles(ground: Ground, layer: TileMapLayer) -> void:
	var tiles: Tiles = Tiles.new(layer)
	var frame: Transform2D = layer.global_transform
	var full: Dictionary[Vector2i, bool] = {}
	for cell: Vector2i in layer.get_used_cells():
		var tile: Tiles.Tile = tiles.at(cell)
		if tile.is_full_ground:
			full[cell] = true
			continue
		for points: PackedVector2Array in tile.ground:
			ground.add_flat(frame * (Transform2D(0.0, layer.map_to_local(cell)) * points), 1.0)
	full.sort()
	frame = frame.scaled_local(layer.tile_set.tile_size)
	for cell: Vector2i in full.keys():
		if full.has(cell):
			var box: Rect2 = _take_rectangle(full, cell)
			var corners: PackedVector2Array = [box.position, Vector2(box.end.x, box.position.y)]
			corners.append_array([box.end, Vector2(box.position.x, box.end.y)])
			ground.add_flat(frame * corners, 1.0)


## Removes a rectangle of cells from the set. It is kept small, since a door recuts it whole.
func _take_rectangle(cells: Dictionary[Vector2i, bool], corner: Vector2i) -> Rect2i:
	const LONGEST: int = 16
	var size: Vector2i = Vector2i(1, 0)
	while size.y < LONGEST and cells.erase(corner + Vector2i(0, size.y)):
		size.y += 1
	while size.x < LONGEST:
		for y: int in size.y:
			if not cells.has(corner + Vector2i(size.x, y)):
				return Rect2i(corner, size)
		for y: int in size.y:
			cells.erase(corner + Vector2i(size.x, y))
		size.x += 1
	return Rect2i(corner, size)
