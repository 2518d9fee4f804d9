extends "res://tests/case.gd"
## The base of the tests of walls and navigation. It has a core that follows the stage.

const Navigation = preload("res://addons/lurk/internal/navigation/navigation.gd")
const Walls = preload("res://addons/lurk/internal/walls/walls.gd")

const SQUARE: PackedVector2Array = [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)]
## The atlas columns of `make_tile_set`.
enum { FULL, WEDGE, HOOK, BOTH_LAYERS, FLOOR }

var core: LurkCore
var walls: Walls
var navigation: Navigation
var places: Array = []
var random := RandomNumberGenerator.new()


## Starts to follow the stage, until it is freed.
func open(is_3d: bool) -> void:
	var root := get_tree().root
	var world: Resource = root.get("world_3d" if is_3d else "world_2d")
	core = LurkCore.new()
	core.create_world({"space": int(is_3d), "units_per_metre": 1.0 if is_3d else 32.0})
	walls = Walls.new(core, root, world, is_3d)
	navigation = Navigation.new(core, root, is_3d, walls)
	places = []
	random.seed = 8
	stage.tree_exited.connect(navigation.close)
	stage.tree_exited.connect(walls.close)


func refresh() -> void:
	walls.update()
	navigation.update(func() -> Array: return places)


func run(count: int) -> void:
	for _tick in count:
		await ticks(1)
		refresh()


func is_clear(from: Variant, to: Variant, filter: Variant = null) -> bool:
	refresh()
	return core.test_line(from, to, filter)


## Gives the body a node for the shape, and puts it on the stage.
func add_body(shape: Resource, position: Variant, body: Node = null) -> Node:
	if not body:
		body = create("StaticBody", shape is Shape3D)
	var holder: Node = create("CollisionShape", shape is Shape3D)
	holder.shape = shape
	body.position = position
	body.add_child(holder)
	stage.add_child(body)
	return body


func add_box(position: Variant, size: Variant, body: Node = null) -> Node:
	return add_body(make_box(size), position, body)


func make_box(size: Variant) -> Resource:
	var type := "RectangleShape2D" if size is Vector2 else "BoxShape3D"
	return make(ClassDB.instantiate(type), {"size": size})


func create(type: String, is_3d: bool) -> Node:
	return ClassDB.instantiate(type + ("3D" if is_3d else "2D"))


func make(object: Object, properties: Dictionary) -> Object:
	for property: String in properties:
		object.set(property, properties[property])
	return object


func add(node: Node, properties := {}, parent: Node = null) -> Node:
	(parent if parent else stage).add_child(make(node, properties))
	return node


## Tiles of 16 pixels, whose two physics layers are on layers 1 and 3. WEDGE has an alternative.
func make_tile_set() -> TileSet:
	var tile_set := TileSet.new()
	tile_set.add_physics_layer()
	tile_set.add_physics_layer()
	tile_set.set_physics_layer_collision_layer(1, 4)
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create(80, 16, false, Image.FORMAT_RGB8))
	tile_set.add_source(atlas, 0)
	for column in FLOOR + 1:
		atlas.create_tile(Vector2i(column, 0))
	var wedge := [Vector2(-8, -8), Vector2(8, -8), Vector2(-8, 1)]
	var hook := wedge.slice(0, 2)
	hook += [Vector2(8, -4), Vector2(-3, -4), Vector2(-3, 5), Vector2(-8, 5)]
	add_outline(atlas, FULL, 0, SQUARE)
	add_outline(atlas, WEDGE, 0, wedge)
	add_outline(atlas, HOOK, 0, hook)
	add_outline(atlas, BOTH_LAYERS, 0, wedge)
	add_outline(atlas, BOTH_LAYERS, 1, SQUARE)
	add_outline(atlas, WEDGE, 1, hook, atlas.create_alternative_tile(Vector2i(WEDGE, 0)))
	return tile_set


func add_outline(
	atlas: TileSetAtlasSource, column: int, layer: int, points: PackedVector2Array, alternative := 0
) -> void:
	var data := atlas.get_tile_data(Vector2i(column, 0), alternative)
	data.add_collision_polygon(layer)
	data.set_collision_polygon_points(layer, data.get_collision_polygons_count(layer) - 1, points)


func add_tile_layer() -> TileMapLayer:
	return add(TileMapLayer.new(), {"tile_set": make_tile_set()})


## Its item 0 fills a cell.
func add_grid(cell_size := Vector3(2, 2, 2)) -> GridMap:
	var library := MeshLibrary.new()
	library.create_item(0)
	library.set_item_shapes(0, [make_box(cell_size), Transform3D.IDENTITY])
	return add(GridMap.new(), {"mesh_library": library, "cell_size": cell_size})
