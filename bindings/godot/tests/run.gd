extends Node
## Runs each test_ method of each suite, or those whose "suite.test" holds the argument after "--".

const Suite := preload("suite.gd")


func _ready() -> void:
	var heard := Suite.Listener.new()
	OS.add_logger(heard)
	var wanted := "".join(OS.get_cmdline_user_args())
	var passed := 0
	var failed: PackedStringArray = []
	for file in ResourceLoader.list_directory("res://suites"):
		var script: GDScript = load("res://suites/" + file)
		if not script.can_instantiate():
			failed.append(file)
			continue
		for method in script.get_script_method_list():
			var test := "%s.%s" % [file.get_basename(), method.name]
			if not test.contains(".test_") or wanted != "" and not test.contains(wanted):
				continue
			await get_tree().physics_frame
			heard.take()
			var suite: Suite = script.new()
			suite.heard = heard
			add_child(suite)
			await suite.call(method.name)
			var checks := suite.checks
			suite.free()
			var complaints := heard.take()
			if checks > 0 and complaints.is_empty():
				passed += 1
			else:
				failed.append(test)
				print("FAILED %s after %d checks\n  %s" % [test, checks, "\n  ".join(complaints.slice(0, 8))])
	OS.remove_logger(heard)
	print("%d tests passed and %d failed" % [passed, failed.size()])
	get_tree().quit(0 if failed.is_empty() and passed > 0 else 1)
