extends "res://tests/case.gd"
## The generated settings resources.

const STOCKS: Array[String] = ["patroller", "guard", "melee", "ranged", "angel", "enemy"]
const FILE := "user://settings.tres"


func test_a_new_kind_has_the_stock_kinds_settings() -> void:
	for space: String in ["2d", "3d"]:
		var core := _make_core(space)
		for stock in STOCKS:
			var kind: LurkKind = _make(stock, space)
			check_equal(kind._get_stock(), stock)
			check(kind is LurkKind2D if space == "2d" else kind is LurkKind3D, "its base")
			var id := core.add_stock_kind(stock, stock)
			var defs := kind._to_defs()
			for def: String in defs:
				if def not in ["actor", "movement"]:
					check_equal(defs[def] != null, core.has_settings(id, def), def)
				if defs[def] != null:
					_check_def(defs[def], core.get_settings(id, def))


func test_a_new_sense_has_the_cores_defaults() -> void:
	for space: String in ["2d", "3d"]:
		var core := _make_core(space)
		var id := core.add_stock_kind("plain", "enemy")
		for sense: String in ["sight", "hearing", "touch", "awareness"]:
			_check_def(_make(sense, space)._to_def(), core.get_settings(id, sense))


func test_lengths_are_pixels_in_2d_and_metres_in_3d() -> void:
	check_equal(LurkSight2D.new().range, 12 * 32)
	check_equal(LurkSight3D.new().range, 12)
	check("flat" not in LurkSight2D.new() and "flat" in LurkSight3D.new(), "flat is for 3D")


func test_the_core_takes_both_ends_of_every_control() -> void:
	for space: String in ["2d", "3d"]:
		var core := _make_core(space)
		for stock in STOCKS:
			var id := core.add_stock_kind(stock, stock)
			for end in 2:
				var kind: LurkKind = _make(stock, space)
				for property in _exports(kind):
					kind.set(property.name, _ends(property)[end])
				var defs := kind._to_defs()
				for def: String in defs:
					if defs[def] != null:
						check(core.set_settings(id, def, defs[def]), stock + " takes " + def)
						_check_def(defs[def], core.get_settings(id, def))


func test_every_property_announces_its_change_and_reaches_a_def() -> void:
	for resource in _make_all():
		var changes := [0]
		resource.changed.connect(func() -> void: changes[0] += 1)
		# Each switch is left on, and comes before the properties that it governs.
		for property in _exports(resource):
			resource.set(property.name, _ends(property)[0])
			var before: Array = [_read(resource), changes[0]]
			resource.set(property.name, _ends(property)[1])
			check(_read(resource) != before[0], property.name + " reaches a def")
			check_equal(changes[0], before[1] + 1, property.name)


func test_defaults_and_changes_survive_a_file() -> void:
	for resource in _make_all():
		check_equal(_read(_through_file(resource)), _read(resource))
		check_equal(FileAccess.get_file_as_string(FILE).count(" = "), 1, "only the script is saved")
		for property in _exports(resource):
			resource.set(property.name, _ends(property)[1])
		check_equal(_read(_through_file(resource)), _read(resource))


func test_a_scripts_id_is_made_from_its_path() -> void:
	var path := "res://addons/lurk/settings/guard_2d.gd"
	check_equal(ResourceLoader.get_resource_uid(path), path.sha256_text().left(15).hex_to_int())


func _make_core(space: String) -> LurkCore:
	var core := LurkCore.new()
	var is_3d := space == "3d"
	core.create_world({"space": int(is_3d), "units_per_metre": 1.0 if is_3d else 32.0})
	return core


func _make(file: String, space: String) -> Resource:
	var suffix := "" if file in ["hearing", "touch"] else "_" + space
	return load("res://addons/lurk/settings/%s%s.gd" % [file, suffix]).new()


func _make_all() -> Array[Resource]:
	var all: Array[Resource] = []
	for space: String in ["2d", "3d"]:
		for file: String in STOCKS + ["sight", "hearing", "touch", "awareness"]:
			all.append(_make(file, space))
	return all


func _read(resource: Resource) -> Dictionary:
	return resource.call("_to_defs" if resource is LurkKind else "_to_def")


func _through_file(resource: Resource) -> Resource:
	check_equal(ResourceSaver.save(resource, FILE), OK)
	return ResourceLoader.load(FILE, "", ResourceLoader.CACHE_MODE_IGNORE)


func _exports(resource: Resource) -> Array[Dictionary]:
	return resource.get_property_list().filter(
		func(property: Dictionary) -> bool: return property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE
	)


## The least and the most that a property's control offers.
func _ends(property: Dictionary) -> Array:
	var hints: PackedStringArray = property.hint_string.split(",")
	match property.hint:
		PROPERTY_HINT_RANGE:
			return [hints[0].to_float(), hints[1].to_float()]
		PROPERTY_HINT_FLAGS:
			return [0, (1 << hints.size()) - 1]
	return [false, true] if property.type == TYPE_BOOL else [0, 0xFFFFFFFF]


func _check_def(got: Dictionary, want: Dictionary) -> void:
	for key: String in got:
		# The core keeps single precision.
		var value: Variant = PackedFloat32Array([got[key]])[0] if got[key] is float else got[key]
		check_equal(value, want[key], key)
