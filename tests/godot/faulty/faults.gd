extends "res://tests/case.gd"
## Each test here but the first must fail. harness.sh runs them.


func test_sound() -> void:
	expect_error("on purpose")
	push_error("this is on purpose")
	var before := Engine.get_physics_frames()
	await ticks(3)
	check_equal(Engine.get_physics_frames() - before, 3)
	check_near(Vector2(3, 4), Vector2.ZERO, 5.0)


func test_bad_check() -> void:
	expect_error("one is two")
	check(false, "one is two")


func test_bad_equal() -> void:
	check_equal("1", 1)


func test_bad_near() -> void:
	check_near(NAN, 0.0, 1.0)


func test_bad_script() -> void:
	await ticks(1)
	stage.get_node_or_null("Nothing").get_name()


func test_bad_unexpected() -> void:
	expect_error("twice")
	push_error("twice")
	push_warning("twice")


func test_bad_missing() -> void:
	expect_error("never said")


func test_bad_leak() -> void:
	check(Node.new() != null)


func test_empty() -> void:
	pass


func test_waiting() -> void:
	await stage.renamed


func test_spinning() -> void:
	while stage:
		OS.delay_msec(10)
