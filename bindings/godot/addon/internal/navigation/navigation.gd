@tool
extends RefCounted
## Keeps a navmesh in the core for each size of body: the scene's own ground, or else a bake.

const Baker = preload("baker.gd")
const Ground = preload("ground.gd")
const Links = preload("links.gd")
const Places = preload("../places.gd")
const Rebake = preload("rebake.gd")
const Regions = preload("regions.gd")
const Source = preload("../walls/source.gd")
const Walls = preload("../walls/walls.gd")

## A navmesh also serves bodies that are smaller by up to this factor.
const SIZE_SLACK: float = 1.05
## With this many navmeshes, any that is wide enough serves.
const MAX_SIZES: int = 8
## A bake's box grows by whole blocks, so where an actor stands seldom shapes anyone's path.
const BLOCK_2D: float = 1024.0
const BLOCK_3D: float = 8.0
## The box grows no wider than this for the sake of an actor or a moving wall that is far away.
const MAX_SPAN_2D: float = 4194304.0
const MAX_SPAN_3D: float = 512.0
## The box is checked once in this many physics frames.
const CHECK_FRAMES: int = 30
## A 3D bake follows fixed walls once they have been still for this many physics frames.
const QUIET_FRAMES: int = 15
## Godot's default edge connection margins.
const WELD_2D: float = 1.0
const WELD_3D: float = 0.25


class Size:
	var radius: float
	var height: float
	var navmesh: int
	var is_stale: bool = true

	func has_height(other: float, slack: float) -> bool:
		return other == height or maxf(other, height) / minf(other, height) <= slack


var _core: LurkCore
var _root: Node
var _is_3d: bool
var _walls: Walls
var _regions: Regions
var _links: Links
var _sizes: Array[Size] = []
## What the scene gives. While it is empty, the navmeshes are baked.
var _ground: Ground = Ground.new()
## What the walls take up, and the box of the bake. Each is an AABB or null.
var _wall_box: Variant
var _box: Variant
var _has_boundary: bool
var _checked_at: int = -CHECK_FRAMES
var _has_newcomer: bool
var _baked_revision: int
var _seen_revision: int
var _changed_at: int
var _rebake: Rebake


func _init(core: LurkCore, root: Node, is_3d: bool, walls: Walls) -> void:
	_core = core
	_root = root
	_is_3d = is_3d
	_walls = walls


## Asks for a navmesh that serves such a body, from the next update.
func want(radius: float, height: float) -> void:
	_has_newcomer = true
	var slack: float = SIZE_SLACK if _sizes.size() < MAX_SIZES else INF
	var width: float = radius
	for size: Size in _sizes:
		if radius <= size.radius and (size.radius == radius or size.radius <= radius * slack):
			if not _is_3d or size.has_height(height, slack):
				return
			# The core gives a body the narrowest navmesh, and only among equals looks at height.
			width = size.radius
	var added: Size = Size.new()
	added.radius = width
	added.height = height
	_sizes.append(added)


## `places` gives the positions of all actors and patrol points.
func update(places: Callable) -> void:
	if _sizes.is_empty():
		return
	if not _regions:
		_start()
	if _regions.poll():
		_take_ground(_regions.gather())
	if _rebake and _rebake.is_due():
		_take_rebake()
	if _ground.is_empty():
		if _is_3d:
			_follow_fixed_walls(places)
		_check_box(places)
	for size: Size in _sizes:
		if size.is_stale:
			size.is_stale = false
			_replace(size, _bake(size) if _ground.is_empty() else _add_regions(size))
	_links.update()


## The narrowest navmesh that serves the radius, and of those the nearest in height. Or 0.
func navmesh_for(radius: float, height: float = 0.0) -> int:
	var best: int = 0
	var best_rank: Vector2 = Vector2.INF
	for size: Size in _sizes:
		var rank: Vector2 = Vector2(size.radius, absf(size.height - height))
		if size.navmesh and size.radius >= radius and rank < best_rank:
			best = size.navmesh
			best_rank = rank
	return best


func close() -> void:
	if _rebake:
		_rebake.finish()
	_rebake = null
	if _regions:
		_walls.node_added.disconnect(_consider)
		_walls.node_removed.disconnect(_drop)
	_regions = null
	_links = null
	_sizes.clear()


## A restore leaves the navmeshes and links, but may put actors anywhere.
func after_restore() -> void:
	_checked_at = -CHECK_FRAMES


func _start() -> void:
	_regions = Regions.new(_walls)
	_links = Links.new(_core, _walls)
	_walls.node_added.connect(_consider)
	_walls.node_removed.connect(_drop)
	_walls.follow_ground()
	_scan(_root)


func _scan(node: Node) -> void:
	if node.is_inside_tree():
		_consider(node)
		for child: Node in node.get_children(true):
			_scan(child)


func _consider(node: Node) -> void:
	_regions.consider(node)
	_links.consider(node)


func _drop(node: Node) -> void:
	_regions.drop(node)
	_links.drop(node)


func _take_ground(ground: Ground) -> void:
	if ground.vertices != _ground.vertices or ground.costs != _ground.costs:
		_ground = ground
		if _is_3d:
			_walls.settle()
		_checked_at = -CHECK_FRAMES
		_mark_stale()


func _mark_stale() -> void:
	for size: Size in _sizes:
		size.is_stale = true


## While the level keeps its bounds, the old navmeshes serve until a rebake is ready.
func _follow_fixed_walls(places: Callable) -> void:
	var now: int = Engine.get_physics_frames()
	if _walls.ledger.fixed_revision != _seen_revision:
		_seen_revision = _walls.ledger.fixed_revision
		_changed_at = now
	if _seen_revision == _baked_revision:
		return
	if _box != null and (_rebake or now - _changed_at < QUIET_FRAMES):
		return
	_walls.settle()
	_seen_revision = _walls.ledger.fixed_revision
	_baked_revision = _seen_revision
	var old: Variant = _box
	_box = null
	_fit_box(places)
	if not navmesh_for(0.0) or _box == null or old == null or _box != old:
		_mark_stale()
		return
	var box: AABB = _box
	var sizes: PackedVector2Array = []
	for size: Size in _sizes:
		sizes.append(Vector2(size.radius, size.height))
	_rebake = Rebake.new(_walls, box, sizes)


## One that the walls have overtaken is dropped, since walls that it lacks would stop cutting.
func _take_rebake() -> void:
	var grounds: Array[Ground] = _rebake.finish()
	var is_current: bool = _rebake.revision == _walls.ledger.fixed_revision
	_rebake = null
	for index: int in grounds.size() if is_current and _ground.is_empty() else 0:
		_replace(_sizes[index], _add(Baker.drop_buried(_core, grounds[index]), _sizes[index], true))


func _replace(size: Size, navmesh: int) -> void:
	if size.navmesh:
		_core.remove_navmesh(size.navmesh)
	size.navmesh = navmesh


func _check_box(places: Callable) -> void:
	var now: int = Engine.get_physics_frames()
	if now - _checked_at < (1 if _has_newcomer else CHECK_FRAMES):
		return
	_checked_at = now
	_has_newcomer = false
	var old: Variant = _box
	_fit_box(places)
	if _box != old:
		_mark_stale()
		# A rebake that is under way has the old box.
		if _rebake:
			_rebake.revision = -1


func _fit_box(places: Callable) -> void:
	_measure_walls()
	var needed: Variant = _wall_box
	# In 3D there is ground only on walls, and only a world boundary reaches beyond their box.
	if not _is_3d or _has_boundary:
		for place: Variant in places.call():
			var point: AABB = AABB(Places.widen(place), Vector3.ZERO)
			var wider: AABB = _join(needed, point)
			if _is_in_reach(wider):
				needed = wider
	if needed == null:
		return
	var box: AABB = needed
	var block: float = BLOCK_3D if _is_3d else BLOCK_2D
	var is_open: bool = _has_boundary or not _is_3d
	if _box != null and _join(_box, box.grow(block if is_open else 0.0)) == _box:
		return
	box = box.grow(2.0 * block if is_open else 1.0)
	var low: Vector3 = (box.position / block).floor() * block
	_box = _join(_box, AABB(low, (box.end / block).ceil() * block - low))


## In 2D the box only grows, so only walls that have changed are measured.
func _measure_walls() -> void:
	var keys: Array[int] = _walls.ledger.unmeasured.keys()
	_walls.ledger.unmeasured.clear()
	if _is_3d:
		if _box != null:
			return
		keys = _walls.sources.keys()
		_wall_box = null
		_has_boundary = false
	for key: int in keys:
		var source: Source = _walls.sources.get(key)
		var counts: bool = source and not (_is_3d and source.is_mobile)
		var bounds: Variant = source.measure() if counts else null
		if bounds == null:
			continue
		var box: AABB = bounds
		if not source.is_mobile or _is_in_reach(_join(_wall_box, box)):
			_wall_box = _join(_wall_box, box)
		_has_boundary = _has_boundary or source.has_boundary


func _is_in_reach(box: AABB) -> bool:
	return box.get_longest_axis_size() <= (MAX_SPAN_3D if _is_3d else MAX_SPAN_2D)


static func _join(maybe: Variant, box: AABB) -> AABB:
	if maybe == null:
		return box
	var other: AABB = maybe
	return other if other.encloses(box) else other.merge(box)


func _bake(size: Size) -> int:
	if _box == null:
		return 0
	var box: AABB = _box
	if not _is_3d:
		var plot: float = maxf(BLOCK_2D, box.get_longest_axis_size() / 64.0)
		return _core.bake_navmesh(
			{"min": box.position, "max": box.end, "radius": size.radius, "plot_size": plot}
		)
	var ground: Ground = Baker.bake_3d(Baker.gather_3d(_walls), box, size.radius, size.height)
	return _add(Baker.drop_buried(_core, ground), size, true)


func _add_regions(size: Size) -> int:
	var margin: float = maxf(size.radius - _ground.radius, 0.0) if _is_3d else 0.0
	var navmesh: int = 0
	if margin <= size.radius * (SIZE_SLACK - 1.0):
		navmesh = _add(_ground, size, false)
	# The core refuses polygons that overlap.
	return navmesh if navmesh else _add(Baker.merge(_ground, _is_3d, margin), size, true)


func _add(ground: Ground, size: Size, is_last_try: bool) -> int:
	if ground.is_empty():
		return 0
	var def: Dictionary = ground.to_def()
	def["radius"] = size.radius
	def["weld"] = WELD_3D if _is_3d else WELD_2D
	if _is_3d:
		def["vertices"] = Baker.lower(_core, ground.vertices)
		def["height"] = size.height
		def["max_step"] = maxf(ground.max_step, Baker.MAX_STEP)
	_core.set_quiet(not is_last_try)
	var navmesh: int = _core.add_navmesh(def)
	_core.set_quiet(false)
	return navmesh
