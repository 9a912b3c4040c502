extends SceneTree
## Loads every script and scene, and fails if one does not compile.


func _initialize() -> void:
	quit(mini(_count_faults("res://"), 1))


func _count_faults(folder: String) -> int:
	var faults := 0
	for file in ResourceLoader.list_directory(folder):
		if file.ends_with("/"):
			faults += _count_faults(folder + file)
		elif file.get_extension() in ["gd", "tscn"]:
			var loaded := load(folder + file)
			if loaded == null or loaded is GDScript and not (loaded as GDScript).can_instantiate():
				faults += 1
	return faults
