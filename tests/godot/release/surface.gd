extends RefCounted
## Lists what games can rely on in the add-on, so that an addition never changes a line.

## The private-looking methods that games override.
const HOOKS := ["_enter", "_update", "_exit", "_save", "_restore"]


static func list() -> PackedStringArray:
	var lines := PackedStringArray()
	for entry in ProjectSettings.get_global_class_list():
		var path: String = entry["path"]
		if not path.begins_with("res://addons/lurk/"):
			continue
		var script: GDScript = load(path)
		var uid := FileAccess.get_file_as_string(path + ".uid").strip_edges()
		lines.append("%s extends %s, in %s, %s" % [entry["class"], entry["base"], path, uid])
		var members := _constants(script) + _properties(script) + _signals(script)
		for member in members + _methods(script):
			lines.append("%s %s" % [entry["class"], member])
	lines.sort()
	return lines


static func _constants(script: GDScript) -> Array:
	var lines := []
	var constants := script.get_script_constant_map()
	for name: String in constants:
		if name.begins_with("_"):
			continue
		if constants[name] is not Dictionary:
			lines.append("const %s = %s" % [name, var_to_str(constants[name])])
			continue
		for key: String in constants[name]:
			lines.append("enum %s.%s = %d" % [name, key, constants[name][key]])
	return lines


static func _properties(script: GDScript) -> Array:
	var lines := []
	var made: Object = script.new()
	for property in made.get_property_list():
		var name: String = property["name"]
		if not property["usage"] & PROPERTY_USAGE_SCRIPT_VARIABLE or name.begins_with("_"):
			continue
		var line := "var %s: %s" % [name, _type_of(property)]
		if property["usage"] & PROPERTY_USAGE_STORAGE:
			var value: Variant = made.get(name)
			line += " = " + (str(value) if value is Array else var_to_str(value))
		lines.append(line)
		# Scenes store a choice by its place in the list.
		if property["hint"] in [PROPERTY_HINT_ENUM, PROPERTY_HINT_FLAGS]:
			var choices: PackedStringArray = property["hint_string"].split(",")
			for index in choices.size():
				if not choices[index].is_valid_int():
					lines.append("var %s, choice %d: %s" % [name, index, choices[index]])
	if made is Node:
		made.free()
	return lines


static func _signals(script: GDScript) -> Array:
	var lines := []
	for each in script.get_script_signal_list():
		if not each["name"].begins_with("_"):
			lines.append("signal %s(%s)" % [each["name"], ", ".join(each["args"].map(_type_of))])
	return lines


static func _methods(script: GDScript) -> Array:
	var lines := []
	for method in script.get_script_method_list():
		var name: String = method["name"]
		if name.begins_with("@") or (name.begins_with("_") and name not in HOOKS):
			continue
		var types: Array = method["args"].map(_type_of)
		var defaults: Array = method["default_args"]
		var needed := types.size() - defaults.size()
		var head := ("static func " if method["flags"] & METHOD_FLAG_STATIC else "func ") + name
		var result := _type_of(method["return"])
		lines.append("%s(%s) -> %s" % [head, ", ".join(types.slice(0, needed)), result])
		for index in range(needed, types.size()):
			var value := var_to_str(defaults[index - needed])
			lines.append("%s, argument %d: %s = %s" % [head, index, types[index], value])
	return lines


static func _type_of(property: Dictionary) -> String:
	if property["class_name"]:
		return property["class_name"]
	if property["type"] == TYPE_NIL:
		return "Variant" if property["usage"] & PROPERTY_USAGE_NIL_IS_VARIANT else "void"
	return type_string(property["type"])
