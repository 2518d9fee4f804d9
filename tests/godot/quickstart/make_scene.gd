extends SceneTree
## Makes the quickstart's scene from the tree on its page, as a reader would in the editor, and then
## the one with a brain. Their scripts are those of the page.


func _initialize() -> void:
	var parents: Array[Node] = []
	for line in FileAccess.get_file_as_string("res://tree.txt").split("\n", false):
		var node := _make_node(line)
		parents.resize((line.length() - line.lstrip(" ").length()) >> 1)
		if parents:
			parents.back().add_child(node)
			node.owner = parents[0]
		parents.append(node)
	var level := parents[0]
	var enemy := level.get_node("Enemy")
	level.get_node("Player").set_script(load("res://player.gd"))
	enemy.set_script(load("res://enemy.gd"))
	_save(level, "res://sensor.tscn")

	var brain := _make_node("LurkBrain2D LurkBrain2D")
	enemy.add_child(brain)
	brain.owner = level
	var added := FileAccess.get_file_as_string("res://brain.txt")
	var file := FileAccess.open("res://hunter.gd", FileAccess.WRITE)
	file.store_string(enemy.get_script().source_code.replace("func _input", added + "func _input"))
	file.close()
	enemy.set_script(load("res://hunter.gd"))
	_save(level, "res://brain.tscn")
	level.free()
	quit()


func _make_node(line: String) -> Node:
	var words := line.split(" ", false)
	var node: Node
	for named in ProjectSettings.get_global_class_list():
		if named["class"] == words[1]:
			node = load(named.path).new()
	if not node:
		node = ClassDB.instantiate(words[1])
	node.name = words[0]
	var numbers: Array[float] = []
	for found in RegEx.create_from_string("\\b\\d+\\b").search_all(line):
		numbers.append(found.get_string().to_float())
	match words[2] if words.size() > 2 else "":
		"at":
			node.position = Vector2(numbers[0], numbers[1])
		"rectangle":
			node.shape = RectangleShape2D.new()
			node.shape.size = Vector2(numbers[0], numbers[1])
		"circle":
			node.shape = CircleShape2D.new()
			node.shape.radius = numbers[0]
	return node


func _save(level: Node, path: String) -> void:
	var scene := PackedScene.new()
	scene.pack(level)
	ResourceSaver.save(scene, path)
