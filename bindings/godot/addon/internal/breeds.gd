@tool
extends RefCounted
## The kinds of one space. Brains with the same resource, states and rules share one.
##
## Saves find kinds by name, so a name holds nothing that differs between runs, and no setting.

const Breed = preload("breed.gd")
const Chart = preload("chart.gd")

## Kinds that nobody has are swept away once there are this many, or twice what the last sweep left.
const FIRST_SWEEP := 16

var _core: LurkCore
var _hook: Callable
var _guard: LurkKind
var _by_id: Dictionary[int, Breed] = {}
var _by_recipe: Dictionary[String, Breed] = {}
var _sweep_at := FIRST_SWEEP


func _init(core: LurkCore, is_3d: bool, hook: Callable) -> void:
	_core = core
	_hook = hook
	_guard = default_kind(is_3d)


static func default_kind(is_3d: bool) -> LurkKind:
	if is_3d:
		return LurkGuard3D.new()
	return LurkGuard2D.new()


static func draw(
	core: LurkCore, title: String, kind: LurkKind, chart: Chart, hook: Callable
) -> Breed:
	var breed := Breed.new(kind)
	breed.id = core.add_stock_kind(title, kind._get_stock())
	breed.title = title
	breed.signature = chart.signature
	breed.problems = chart.draw(core, breed.id, hook)
	breed.states = Chart.list_states(core, breed.id)
	if not breed.can_live():
		breed.problems.append("Its kind has no states. Add a LurkState as a child.")
	return breed


## The resource that holds for a brain's `kind`, which may be null.
func resolve(kind: LurkKind) -> LurkKind:
	return kind if kind else _guard


## The breed for a brain that has the core's kind `present`, or 0. `brain` names a new one, if the
## resource has no path.
func find(kind: LurkKind, chart: Chart, present: int, brain: Node) -> Breed:
	var breed: Breed = _by_id.get(present)
	if not (breed and breed.fits(kind, chart)):
		breed = _by_recipe.get(_recipe_of(kind, chart.signature))
	if not breed:
		_sweep()
		breed = _add(_name_for(kind, chart, brain), kind, chart)
	breed.tune(_core)
	return breed


## Makes sure of a kind with the name that a save knows a brain's by. So the brain goes on even if
## its rules have been patched, or the brain that gave the name is gone.
func expect(title: String, kind: LurkKind, chart: Chart) -> void:
	var breed: Breed = _by_id.get(_core.find_kind(title))
	if not (breed and breed.fits(kind, chart)) and _claim(title):
		_add(title, kind, chart).tune(_core)


func _recipe_of(kind: LurkKind, signature: String) -> String:
	return "%d %s" % [kind.get_instance_id(), signature]


func _name_for(kind: LurkKind, chart: Chart, brain: Node) -> String:
	var origin := kind.resource_path
	if not origin and kind != _guard:
		origin = brain.get_path()
	var stem := "%s %s" % [kind._get_stock(), (origin + chart.signature).md5_text().left(12)]
	var title := stem
	var count := 1
	while not _claim(title):
		count += 1
		title = "%s %d" % [stem, count]
	return title


func _add(title: String, kind: LurkKind, chart: Chart) -> Breed:
	var breed := draw(_core, title, kind, chart, _hook)
	_by_id[breed.id] = breed
	_by_recipe[_recipe_of(kind, chart.signature)] = breed
	return breed


func _sweep() -> void:
	if _by_id.size() < _sweep_at:
		return
	for id: int in _by_id.keys():
		_drop(id)
	_sweep_at = maxi(FIRST_SWEEP, 2 * _by_id.size())


## Frees a name that only a scene that has gone was using. Returns whether it is free.
func _claim(title: String) -> bool:
	var id := _core.find_kind(title)
	return not id or _drop(id)


## The core refuses a kind that is in use.
func _drop(id: int) -> bool:
	_core.set_quiet(true)
	var is_dropped := _core.remove_kind(id)
	_core.set_quiet(false)
	if is_dropped:
		var recipe := _recipe_of(_by_id[id].resource, _by_id[id].signature)
		if _by_recipe.get(recipe) == _by_id[id]:
			_by_recipe.erase(recipe)
		_by_id.erase(id)
	return is_dropped
