extends "../suite.gd"


func test_recordings_of_the_native_program_verify() -> void:
	var folder := OS.get_environment("VEER_RECORDINGS")
	var files := DirAccess.get_files_at(folder)
	equal(files.size(), Veer.builtin_scenes().size())
	for file in files:
		var simulation := VeerSimulation3D.create()
		var replay := VeerReplay.create(simulation, FileAccess.get_file_as_bytes(folder.path_join(file)))
		check(replay.hashes_apply() and replay.last_tick() == 90, file)
		for tick in 90:
			equal(replay.step(), null)
		equal(simulation.tick(), 90)


func test_a_replay_notices_an_edit() -> void:
	var simulation := VeerSimulation3D.create()
	var replay := VeerReplay.create(simulation, FileAccess.get_file_as_bytes(OS.get_environment("VEER_RECORDINGS") + "/chase"))
	simulation.set_field("Hunter", "Agent", "maxSpeed", 1)
	equal(replay.step().tick, 1)


func test_the_self_test_passes() -> void:
	check(Veer.self_test())


func test_values_come_back_in_godots_types() -> void:
	var simulation := VeerSimulation2D.create({"space": "xz"})
	var wolf := simulation.create_entity("Wölfin 🐺")
	simulation.add(wolf, "FollowPath", {"points": PackedVector2Array([Vector2(1, 2), Vector2(3, 4)]), &"priority": 2})
	simulation.add(wolf, "FlowField", {"columns": 3, "costs": [1, 2, 3]})
	simulation.set_position("Wölfin 🐺", Vector2(5, 6))
	equal(simulation.id(wolf), "Wölfin 🐺")
	equal(simulation.get_field(wolf, "FollowPath", "points"), [Vector2(1, 2), Vector2(3, 4)])
	equal(simulation.get_field(wolf, "FollowPath").priority, 2)
	equal(simulation.get_field(wolf, "FlowField", "costs"), [1.0, 2.0, 3.0])
	equal(simulation.column(Veer.COLUMN_POSITIONS), PackedFloat32Array([5, 0, 6]))
	equal(simulation.position(wolf), Vector2(5, 6))


func test_a_rollback_corrects_the_past() -> void:
	var hashes := []
	for known_at: int in [0, 8]:
		var simulation := VeerSimulation2D.create()
		simulation.add(simulation.create_entity("A"), "Seek", {"target": Vector2(9, 0)})
		var rollback := VeerRollback.create(simulation, 8)
		for tick in 12:
			if tick == known_at:
				rollback.set_commands(5, 0, [{"command": "set", "entityId": "A", "component": "Seek", "field": "target", "value": Vector2(0, 9)}])
			rollback.step()
		check(simulation.velocity("A").y > 1)
		hashes.append(simulation.hash())
	equal(hashes[0], hashes[1])


func test_a_route_goes_round_an_outline() -> void:
	var map := VeerRouteMap.create()
	map.set_outline({"id": 1, "points": [Vector2(4, -3), Vector2(4, 30)]})
	var route := map.find(Vector2.ZERO, Vector2(8, 0), {"radius": 0})
	equal(route.status, Veer.ROUTE_STATUS_REACHED)
	equal(route.points, PackedVector2Array([Vector2.ZERO, Vector2(4, -3), Vector2(8, 0)]))
	near(route.length, 10.0, 0.001)


func test_a_games_behavior_command_and_event() -> void:
	var registry := VeerRegistry.create()
	var ramp := func(_lent: VeerSimulation2D, agent: Dictionary) -> Variant:
		agent.state.speed += agent.fields.gain
		return Vector2(0, agent.state.speed)
	registry.add_behavior({"name": "Ramp", "fields": [{"name": "gain", "default_value": 1}]}, [{"name": "speed"}], ramp)
	registry.add_event({"name": "shout.heard", "fields": [{"name": "entityId", "type": "entity"}, {"name": "at", "type": "vector"}]})
	var shout := func(lent: VeerSimulation2D, fields: Dictionary) -> String:
		if fields.at.x < 0:
			return "too far west"
		lent.emit_event("shout.heard", {"entityId": "Bat", "at": fields.at})
		return ""
	registry.add_command({"name": "shout", "fields": [{"name": "at", "type": Veer.STORAGE_VECTOR}]}, shout)
	var world: VeerWorld2D = add(VeerWorld2D.new(), self, {"registry": registry, "auto_step": false})
	var bat: VeerEntity = add(VeerEntity.new(), add(Node2D.new()), {"id": "Bat"})
	var events := record(bat.event_occurred)
	world.simulation.add("Bat", "Ramp", {"gain": 0.5})
	world.simulation.send({"command": "shout", "at": Vector2(3, 4)})
	world.simulation.send({"command": "shout", "at": Vector2(-3, 4)})
	world.step()
	complained("too far west")
	equal(events, [["shout.heard", {"entityId": "Bat", "at": Vector2(3, 4)}]])
	world.step()
	# Each tick closes a sixth of the gap to the desired speed, which was 0.5 and then 1.
	near(world.simulation.velocity("Bat"), Vector2(0, 0.5 / 6 + (1 - 0.5 / 6) / 6), 0.0001)


func test_a_failed_system_changes_nothing() -> void:
	var registry := VeerRegistry.create()
	registry.add_component({"name": "Fuel", "fields": [{"name": "left", "lowest": 0, "default_value": 1}]})
	var burn := func(lent: VeerSimulation2D) -> void:
		lent.set_values("Fuel", "left", lent.get_values("Fuel", "left").map(func(left: float) -> float: return left - 0.75))
	registry.add_system("burn", Veer.PHASE_AFTER_MOVING, burn)
	var simulation := VeerSimulation2D.create({}, registry)
	simulation.add(simulation.create_entity("Car"), "Fuel")
	check(simulation.step())
	check(not simulation.step())
	complained("left")
	equal(simulation.get_values("Fuel", "left"), [0.25])


func test_the_hosts_cast_is_asked() -> void:
	var simulation := VeerSimulation2D.create()
	simulation.set_host_cast(func(cast: Dictionary, _caster: int) -> Variant: return {"distance": 2, "normal": -cast.direction})
	equal(simulation.cast({"origin": Vector2.ZERO, "direction": Vector2.DOWN, "max_distance": 9}).hit, {"distance": 2.0, "normal": Vector2.UP})


func test_a_multimesh_is_filled_between_ticks() -> void:
	var simulation := VeerSimulation2D.create()
	for index in 3:
		var entity := simulation.create_entity()
		simulation.add(entity, "MeshPrimitive", {"position": Vector2(index, 0), "width": 4, "height": 2, "color": Color.BLUE})
		simulation.add(entity, "Agent", {"velocity": Vector2(0, 60), "maxSpeed": 60})
		simulation.add_tag(entity, "odd" if index == 1 else "even")
	var multimesh := MultiMesh.new()
	multimesh.use_colors = true
	for tick in 2:
		equal(simulation.fill_multimesh(multimesh, 0.5), 3)
		simulation.step()
	equal(simulation.fill_multimesh(multimesh, 0.25, "Agent", "even", true), 2)
	equal(multimesh.visible_instance_count, 2)
	equal(multimesh.buffer.slice(12, 24), PackedFloat32Array([0, -2, 0, 2, 4, 0, 0, 1.25, 0, 0, 1, 1]))


func test_a_3d_instance_faces_along_minus_z() -> void:
	var simulation := VeerSimulation3D.create({"space": "xyz"})
	simulation.add(simulation.create_entity("A"), "Agent", {"velocity": Vector3(1, 2, 2)})
	simulation.step()
	var multimesh := MultiMesh.new()
	simulation.fill_multimesh(multimesh, 1)
	complained("TRANSFORM_3D")
	multimesh.transform_format = MultiMesh.TRANSFORM_3D
	simulation.fill_multimesh(multimesh, 1)
	var expected := Basis.looking_at(Vector3(1, 2, 2))
	var rows := multimesh.buffer
	for axis in 3:
		near(Vector3(rows[axis], rows[4 + axis], rows[8 + axis]), expected[axis], 0.0001)


func test_bad_input_is_named_with_its_place() -> void:
	var simulation := VeerSimulation2D.create()
	var wolf := simulation.create_entity("Wolf")
	var before := simulation.hash()
	var cycle := []
	cycle.append(cycle)
	var calls := {
		'there is no entity "Wof"': simulation.position.bind("Wof"),
		"position: must be a finite number": simulation.set_position.bind(wolf, Vector2(NAN, 0)),
		"position: must be a Vector2, but is of type Vector3": simulation.set_position.bind(wolf, Vector3.ONE),
		"fields.points[1]: must be plain data": simulation.add.bind(wolf, "Wall", {"points": [Vector2.ONE, self]}),
		"contains itself": simulation.send.bind(cycle),
		'settings: "tickRate" is none of space, tick_rate': ClassDB.class_call_static.bind("VeerSimulation2D", "create", {"tickRate": 3}),
		"cast.origin: is missing": simulation.cast.bind({"direction": Vector2.UP, "max_distance": 1}),
		"world: must be a VeerSimulation": ClassDB.class_call_static.bind("VeerRollback", "create", VeerRegistry.create(), 3),
		"ticks: must be from 0 to": ClassDB.class_call_static.bind("VeerRollback", "create", simulation, -1),
	}
	for text: String in calls:
		(calls[text] as Callable).call()
		complained(text)
		check(Veer.last_error().contains(text), Veer.last_error())
	cycle.clear()
	equal(simulation.hash(), before)


func test_every_method_survives_arguments_of_any_type() -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 19
	var simulation: VeerSimulation2D = VeerSimulation2D.load_scene(Veer.find_builtin_scene("chase").text).world
	var freed := Node2D.new()
	var samples := [
		null, true, 0, 1, -1, 1 << 62, simulation.find("Hunter"), 0.5, NAN, "", "Hunter", "Agent", Vector2.ONE, Vector3.INF, [], [null],
		[{}], {}, {1: 2}, {"position": Vector2.ONE}, PackedByteArray([0, 0, 7]), PackedFloat32Array([1, 2, 3]), Callable(), is_same,
		simulation, MultiMesh.new(), self, freed,
	]
	freed.free()
	var objects: Array[Object] = [
		simulation, VeerSimulation3D.create(), VeerRegistry.create(), VeerRouteMap.create(), VeerFlock.create(), VeerCrowd.create(),
		VeerNeighborGrid.create(), VeerReplica.create(), VeerReplicator.create(), VeerRollback.create(VeerSimulation2D.create(), 2),
	]
	var calls := 0
	Engine.print_error_messages = false
	for class_id in ClassDB.get_class_list():
		if not class_id.begins_with("Veer") or class_id == "VeerExecutor":
			continue
		var instances := objects.filter(func(object: Object) -> bool: return object.is_class(class_id))
		for method in ClassDB.class_get_method_list(class_id, true):
			for trial in 40:
				var arguments := []
				for parameter: Dictionary in method.args:
					var fitting := range(samples.size()).filter(func(at: int) -> bool: return typeof(samples[at]) == parameter.type)
					var is_fitting := not fitting.is_empty() and random.randf() < 0.8
					arguments.append(samples[fitting[random.randi() % fitting.size()] if is_fitting else random.randi() % samples.size()])
				if method.flags & METHOD_FLAG_STATIC:
					ClassDB.class_call_static.callv([class_id, method.name] + arguments)
				elif not instances.is_empty():
					(instances[0] as Object).callv(method.name, arguments)
				calls += 1
	Engine.print_error_messages = true
	heard.take()
	check(calls > 8000, calls)
	check(Veer.self_test())
