extends "../suite.gd"
## The calls that every binding checks. A Vector2 or Vector3 is the corpus's result rounded to 32 bits.

const CLASSES := {"flock": "VeerFlock", "crowd": "VeerCrowd", "neighbor_grid": "VeerNeighborGrid"}
const WRITTEN := {"memories": TYPE_PACKED_INT32_ARRAY, "settled": TYPE_PACKED_BYTE_ARRAY, "stuck": TYPE_PACKED_BYTE_ARRAY}


func test_the_corpus() -> void:
	# Godot's own JSON reader does not round to the nearest double.
	var corpus: Dictionary = _plain(Veer.from_json(FileAccess.get_file_as_string(OS.get_environment("VEER_CORPUS"))))
	for entry: Dictionary in corpus.calls + corpus.batches:
		var made: Array[Object] = []
		if entry.has("after"):
			_call(entry.after, made)
		var result: Variant = _call(entry, made)
		if entry.has("error"):
			complained(entry.function)
			continue
		var returned := {}
		for key: String in entry.results:
			if key in ["output", "motion"] or key == "directions":
				_compare(entry.args[key], entry.results[key], entry.function + "." + key)
			else:
				returned[key] = entry.results[key]
		_compare(result, returned.values()[0] if returned.size() == 1 else returned, entry.function)
	check(checks > 1500, checks)


func _plain(value: Variant) -> Variant:
	if value is String:
		return {"NaN": NAN, "Infinity": INF, "-Infinity": -INF}.get(value, str(value).to_snake_case().replace("_2", "2"))
	if value is Array:
		return (value as Array).map(_plain)
	if value is Dictionary:
		var converted := {}
		for key: String in value:
			converted[key.to_snake_case()] = _plain(value[key])
		return converted
	return value


func _call(entry: Dictionary, made: Array[Object]) -> Variant:
	var args: Dictionary = entry.args
	if entry.function == "build_flow_field":
		args.directions = PackedFloat32Array(args.directions)
	var arrays: Dictionary = args.get("output", args.get("motion", {}))
	for key: String in arrays:
		if arrays[key] is Array and not key.begins_with("species"):
			arrays[key] = type_convert(arrays[key], WRITTEN.get(key, TYPE_PACKED_FLOAT32_ARRAY))
	for key: String in ["raycast", "query", "random"]:
		var answer: Variant = args.get(key)
		if args.has(key) and (answer != null or key != "raycast"):
			args[key] = func(..._arguments: Array) -> Variant: return answer
	var function: String = entry.function
	for prefix: String in CLASSES:
		if function.begins_with(prefix + "_"):
			if made.is_empty():
				made.append(ClassDB.class_call_static(CLASSES[prefix], &"create"))
			return made[0].callv(function.trim_prefix(prefix + "_"), args.values())
	return ClassDB.class_call_static.callv(["Veer%dD" % entry.get("dimensions", 3), function] + args.values())


func _compare(actual: Variant, expected: Variant, where: String) -> void:
	if actual is Vector2 or actual is Vector3:
		for axis in (expected as Array).size():
			check(actual[axis] == PackedFloat32Array([expected[axis]])[0], "%s: %s is not %s" % [where, actual, expected])
	elif expected is Dictionary:
		for key: String in expected:
			_compare(actual[key], expected[key], where + "." + key)
	elif expected is Array:
		check(len(actual) == len(expected), where)
		for index in len(expected):
			var is_word := actual is PackedInt32Array
			_compare(actual[index] & 0xffffffff if is_word else actual[index], expected[index], where)
	elif expected is String:
		var names := Array(ClassDB.class_get_integer_constant_list("Veer"))
		var fits := func(constant: String) -> bool:
			return constant.ends_with(str(expected).to_upper()) and ClassDB.class_get_integer_constant("Veer", constant) == actual
		check(names.any(fits), "%s: %s is not %s" % [where, actual, expected])
	else:
		check(actual == expected, "%s: %s is not %s" % [where, actual, expected])
