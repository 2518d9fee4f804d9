extends SceneTree
## With "strict" or "lenient", writes an override.cfg that makes Godot's warnings errors. With the
## paths of scripts, compiles them. lint.sh starts it.

const WARNINGS := "debug/gdscript/warnings/"
## The first forbids the ":=" of Godot's style guide, and the second a plain connect() or append().
const NEVER: Array[String] = ["inferred_declaration", "return_value_discarded"]
const TYPING: Array[String] = ["untyped_declaration", "incompatible_ternary"]


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	if arguments[0] in ["strict", "lenient"]:
		_write_settings(arguments[0] == "strict")
	else:
		for path in arguments:
			load(path)
	print("DONE")
	quit()


func _write_settings(is_strict: bool) -> void:
	var settings := ConfigFile.new()
	for property in ProjectSettings.get_property_list():
		var setting: String = property.name
		if not setting.begins_with(WARNINGS) or property.type != TYPE_INT:
			continue
		var warning := setting.get_file()
		var is_typing := warning.begins_with("unsafe_") or warning in TYPING
		var is_error := warning not in NEVER and (is_strict or not is_typing)
		settings.set_value("debug", setting.trim_prefix("debug/"), 2 if is_error else 0)
	# Godot exempts addons/ by the first of these, or since 4.6 by the second.
	settings.set_value("debug", "gdscript/warnings/exclude_addons", false)
	settings.set_value("debug", "gdscript/warnings/directory_rules", {"res://addons": 1})
	settings.save("res://override.cfg")
