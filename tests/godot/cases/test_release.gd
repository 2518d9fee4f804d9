extends "res://tests/case.gd"
## What each release promised still holds. ../release/record.gd wrote its files.

const Level = preload("../release/level.gd")
const Surface = preload("../release/surface.gd")


## The bytes of the file of this name in each release.
func read_all(file: String) -> Array[PackedByteArray]:
	var folder := OS.get_environment("LURK_RELEASES")
	var found: Array[PackedByteArray] = []
	for release in DirAccess.get_directories_at(folder):
		found.append(FileAccess.get_file_as_bytes(folder.path_join(release).path_join(file)))
		check(not found[-1].is_empty(), "release %s has %s" % [release, file])
	check(not found.is_empty(), "there is a release")
	return found


func test_no_released_name_has_changed_or_gone() -> void:
	var surface := Surface.list()
	for bytes in read_all("godot.txt"):
		for line in bytes.get_string_from_utf8().split("\n", false):
			check(line in surface, "changed or gone: " + line)


func test_released_saves_load_and_go_on() -> void:
	for is_3d: bool in [false, true]:
		for bytes in read_all("godot-%dd.save" % (3 if is_3d else 2)):
			var level := Level.new(stage, is_3d)
			level.thief.position = level.at(3, 0)
			check_equal(level.world().restore(bytes), OK)
			check_restored(level)
			var gap := level.where(level.hunter.get_parent()).distance_to(Vector2(3, 0))
			await ticks(90)
			var closer := level.where(level.hunter.get_parent()).distance_to(Vector2(3, 0))
			check(closer < gap - 2, "the hunter goes on")
			level.close()


func check_restored(level: Level) -> void:
	var nap: Level.Spy = level.sleeper.get_node("Nap")
	var states := [level.hunter.state, level.sleeper.state, level.victim.state]
	check_equal(states, ["chase", "nap", "dead"])
	check_equal([nap.calls, nap.updates], [["restore Nap"], 40])
	check_near(nap.get_timer(), 4.5, 1e-3)
	check_equal(level.sleeper.get_fact("tired"), 3)
	check_equal(level.thief.get_node("Target").health, 30)
	check_equal([level.camera.target, level.camera.can_see], [level.thief, false])
	check_near(level.flat(level.camera.last_seen_position), Vector2(9, 0), 1e-3)
	check_equal(level.world().get_attitude(3, 4), Lurk.Attitude.FRIENDLY)
	check(level.where(level.hunter.get_parent()).x > -5.5, "the hunter is where it had got to")
