extends "res://tests/case.gd"
## Writes this release's files for cases/test_release.gd. Run it through run.sh, like a test.

const Level = preload("level.gd")
const Surface = preload("surface.gd")


func write(file: String, bytes: PackedByteArray) -> void:
	var release := LurkCore.new().version().get_basename()
	var path := OS.get_environment("LURK_RELEASES").path_join(release).path_join(file)
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	check(FileAccess.open(path, FileAccess.WRITE).store_buffer(bytes), path)


func test_names() -> void:
	write("godot.txt", ("\n".join(Surface.list()) + "\n").to_utf8_buffer())


func test_saves() -> void:
	for is_3d: bool in [false, true]:
		var level := Level.new(stage, is_3d)
		level.world().set_attitude(3, 4, Lurk.Attitude.FRIENDLY)
		level.sleeper.request("nap")
		level.sleeper.set_fact("tired", 3)
		await ticks(10)
		level.sleeper.get_node("Nap").start_timer(5.0)
		level.victim.take_damage(1000)
		level.thief.get_node("Target").take_damage(20)
		level.thief.position = level.at(3, 0)
		await ticks(30)
		write("godot-%dd.save" % (3 if is_3d else 2), level.world().save())
		level.close()
