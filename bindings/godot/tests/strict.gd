extends SceneTree
## Prints the settings that make errors of Godot's default warnings and of untyped code, also in addons.

const ALSO := ["untyped_declaration", "unsafe_property_access", "unsafe_method_access"]


func _init() -> void:
	print("[debug]\ngdscript/warnings/directory_rules={}\ngdscript/warnings/exclude_addons=false")
	for property in ProjectSettings.get_property_list():
		var setting: String = property.name
		var level: Variant = ProjectSettings.get_setting(setting)
		if setting.begins_with("debug/gdscript/warnings/") and level is int and (level > 0 or setting.get_file() in ALSO):
			print(setting.trim_prefix("debug/"), "=2")
	quit()
