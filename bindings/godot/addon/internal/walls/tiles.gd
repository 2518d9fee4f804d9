@tool
extends RefCounted
## Reads the cells of a TileMapLayer, keeping what it learns about each tile.

const FLIP_H: int = TileSetAtlasSource.TRANSFORM_FLIP_H
const FLIP_V: int = TileSetAtlasSource.TRANSFORM_FLIP_V
const TRANSPOSE: int = TileSetAtlasSource.TRANSFORM_TRANSPOSE


## One tile, flipped as in its cell. The polygons are about the cell's centre.
class Tile:
	## The layers on which it fills a square cell.
	var full_layers: int
	var polygons: Array[PackedVector2Array]
	var layers: PackedInt64Array
	## The polygons of all its navigation layers.
	var ground: Array[PackedVector2Array]
	var is_full_ground: bool


var _layer: TileMapLayer
var _set: TileSet
var _known: Dictionary[Vector4i, Tile] = {}


func _init(layer: TileMapLayer) -> void:
	_layer = layer
	_set = layer.tile_set


## Null for an empty cell.
func at(cell: Vector2i) -> Tile:
	var source: int = _layer.get_cell_source_id(cell)
	if source < 0:
		return null
	var atlas: Vector2i = _layer.get_cell_atlas_coords(cell)
	var name: Vector4i = Vector4i(source, atlas.x, atlas.y, _layer.get_cell_alternative_tile(cell))
	if not _known.has(name):
		_known[name] = _read(source, atlas, name.w)
	return _known[name]


func _read(source_id: int, coords: Vector2i, alternative: int) -> Tile:
	var tile: Tile = Tile.new()
	var source: TileSetAtlasSource = null
	if _set.has_source(source_id):
		source = _set.get_source(source_id) as TileSetAtlasSource
	var plain: int = alternative & ~(FLIP_H | FLIP_V | TRANSPOSE)
	if not (source and source.has_tile(coords) and source.has_alternative_tile(coords, plain)):
		return tile
	var data: TileData = source.get_tile_data(coords, plain)
	var flip: Transform2D = Transform2D.IDENTITY
	if alternative & TRANSPOSE:
		flip = Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO)
	if alternative & FLIP_H:
		flip = Transform2D.FLIP_X * flip
	if alternative & FLIP_V:
		flip = Transform2D.FLIP_Y * flip
	_read_walls(tile, data, flip)
	_read_ground(tile, data, flip)
	return tile


func _read_walls(tile: Tile, data: TileData, flip: Transform2D) -> void:
	for layer: int in _set.get_physics_layers_count():
		var layers: int = _set.get_physics_layer_collision_layer(layer)
		for index: int in data.get_collision_polygons_count(layer):
			var points: PackedVector2Array = flip * data.get_collision_polygon_points(layer, index)
			if _is_full(points):
				tile.full_layers |= layers
			elif points.size() >= 3:
				tile.polygons.append(points)
				tile.layers.append(layers)


func _read_ground(tile: Tile, data: TileData, flip: Transform2D) -> void:
	for layer: int in _set.get_navigation_layers_count():
		var region: NavigationPolygon = data.get_navigation_polygon(layer)
		if not region:
			continue
		var vertices: PackedVector2Array = flip * region.get_vertices()
		for index: int in region.get_polygon_count():
			var points: PackedVector2Array = []
			for corner: int in region.get_polygon(index):
				points.append(vertices[corner])
			tile.is_full_ground = tile.is_full_ground or _is_full(points)
			if not tile.ground.has(points):
				tile.ground.append(points)


func _is_full(points: PackedVector2Array) -> bool:
	if _set.tile_shape != TileSet.TILE_SHAPE_SQUARE or points.size() != 4:
		return false
	var half: Vector2 = Vector2(_set.tile_size) / 2.0
	for index: int in 4:
		if points[index].abs() != half or points[index] != -points[index - 2]:
			return false
	return points[0] != points[1] and points[0] != points[3]
