extends Node
## The base of a file of tests. Each method named test_* is one, and may await.
##
## A test fails by what it leaves in Godot's log, which judge.awk reads.

## An empty node in the tree. Each test gets a new one, which is freed after it.
var stage: Node
## How many checks the file has made.
var check_count := 0


## Fails the test unless [param condition] holds. The test goes on either way.
func check(condition: bool, what := "") -> bool:
	check_count += 1
	if not condition:
		push_error("FAILED: " + what)
	return condition


## Values of different types differ, except for two kinds of number or of string.
func check_equal(got: Variant, want: Variant, what := "") -> bool:
	var equal: bool = _family(got) == _family(want) and got == want
	return check(equal, "" if equal else _difference(got, want, what))


## For two numbers, or two vectors of one type.
func check_near(got: Variant, want: Variant, tolerance: float, what := "") -> bool:
	var distance := NAN
	if _family(got) == _family(want):
		distance = absf(got - want) if _family(got) == TYPE_FLOAT else (got - want).length()
	var near := distance <= tolerance
	return check(near, "" if near else "%s within %s" % [_difference(got, want, what), tolerance])


## This test must log an error or warning that holds [param text]. Each call stands for one.
func expect_error(text: String) -> void:
	check_count += 1
	printerr("EXPECT: ", text)


## Returns after that many whole physics frames, Lurk's step included.
func ticks(count: int) -> void:
	var tree := Engine.get_main_loop() as SceneTree
	for _tick in count:
		await tree.physics_frame
	if count > 0:
		await tree.process_frame


func _family(value: Variant) -> int:
	match typeof(value):
		TYPE_INT:
			return TYPE_FLOAT
		TYPE_STRING_NAME:
			return TYPE_STRING
		TYPE_OBJECT:
			return TYPE_OBJECT if is_instance_valid(value) else TYPE_NIL
	return typeof(value)


func _difference(got: Variant, want: Variant, what: String) -> String:
	return "%sgot %s, want %s" % [what + ": " if what else "", _show(got), _show(want)]


func _show(value: Variant) -> String:
	return "%s (%s)" % [value, type_string(typeof(value))]
