extends "../suite.gd"


func test_an_agent_goes_round_a_wall_and_arrives() -> void:
	var agent := agent_2d(Vector2(0, 0), Vector2(300, 0))
	box_2d(Vector2(150, 0), Vector2(20, 200))
	var world: VeerWorld2D = add(VeerWorld2D.new())
	var own := record(agent.agent_arrived)
	var all := record(world.agent_arrived)
	var widest := 0.0
	for frame in 330:
		await frames(1)
		widest = maxf(widest, absf(place(agent).y))
	near(place(agent), Vector2(300, 0), 0.5)
	check(widest >= 110 and widest < 125, widest)
	equal(own, [[]])
	equal(all, [[String(agent.get_parent().name)]])


func test_it_follows_a_plain_node_and_another_agent() -> void:
	add(VeerWorld2D.new())
	var marker: Marker2D = add(Marker2D.new(), self, {"position": Vector2(100, 0)})
	var leader := agent_2d(Vector2.ZERO, Vector2(-500, 0))
	leader.target = marker
	equal(leader.target_position, null)
	var follower := agent_2d(Vector2(-50, 0))
	leader.avoidance_immovable = true
	follower.target = leader.get_parent()
	await frames(150)
	near(place(leader), Vector2(100, 0), 1)
	marker.position = Vector2(100, 150)
	await frames(240)
	near(place(leader), Vector2(100, 150), 2)
	near(place(follower), place(leader), 30)
	marker.free()
	leader.target_position = Vector2(200, 150)
	await frames(150)
	near(place(leader), Vector2(200, 150), 2)


func test_a_script_may_move_the_parent_under_any_transform() -> void:
	add(VeerWorld2D.new())
	var agent := agent_2d(Vector2.ZERO, Vector2(5000, 3000))
	var unit: Node2D = agent.get_parent()
	unit.reparent(add(Node2D.new(), self, {"rotation": 0.7, "scale": Vector2(3, 3), "position": Vector2(40, 9)}))
	await frames(5)
	unit.global_position = Vector2(4900, 3000)
	await frames(180)
	near(unit.global_position, Vector2(5000, 3000), 0.5)


func test_a_move_counts_when_the_agent_changes_in_the_same_frame() -> void:
	var world: VeerWorld2D = add(VeerWorld2D.new(), self, {"auto_step": false})
	var agent := agent_2d(Vector2.ZERO)
	var unit: Node2D = agent.get_parent()
	world.step()
	unit.position = Vector2(50, 0)
	agent.tags = ["red"]
	world.step()
	near(unit.position, Vector2(50, 0), 0.001)
	unit.process_mode = PROCESS_MODE_DISABLED
	world.step()
	unit.position = Vector2(0, 80)
	unit.process_mode = PROCESS_MODE_INHERIT
	world.step()
	near(unit.position, Vector2(0, 80), 0.001)


func test_a_body_arrives_beside_a_body_that_is_an_agent() -> void:
	add(VeerWorld2D.new())
	var agents: Array[VeerAgent2D] = []
	for at: Vector2 in [Vector2.ZERO, Vector2(150, 0)]:
		var body := CharacterBody2D.new()
		var shape := CircleShape2D.new()
		shape.radius = 9
		add(CollisionShape2D.new(), body, {"shape": shape})
		agents.append(agent_2d(at, null, body))
	agents[1].drive = VeerEntity.Drive.SIGNAL
	agents[1].avoidance_immovable = true
	agents[0].target = agents[1].get_parent()
	var arrivals := record(agents[0].agent_arrived)
	await frames(480)
	equal(arrivals.size(), 1)
	near(place(agents[0]), Vector2(150, 0), 30)


func square_body(at: Vector2) -> CharacterBody2D:
	var body := CharacterBody2D.new()
	var shape := RectangleShape2D.new()
	shape.size = Vector2(32, 32)
	add(CollisionShape2D.new(), body, {"shape": shape})
	body.position = at
	return body


func test_a_body_arrives_where_it_touches_the_body_that_it_chases() -> void:
	add(VeerWorld2D.new())
	var player: CharacterBody2D = add(square_body(Vector2(150, 0)))
	var agent := agent_2d(Vector2.ZERO, null, square_body(Vector2.ZERO))
	agent.target = player
	var arrivals := record(agent.agent_arrived)
	await frames(180)
	equal(arrivals.size(), 1)
	near(place(agent), Vector2(118, 0), 0.5)
	equal((agent.get_parent() as CharacterBody2D).velocity, Vector2.ZERO)
	near(agent.stop_radius, 0.2, 0.001)
	player.position = Vector2(200, 120)
	await frames(240)
	equal(arrivals.size(), 2)
	var apart: Vector2 = player.position - place(agent)
	near(maxf(absf(apart.x), absf(apart.y)), 32.0, 2)
	agent.target_position = place(agent) + Vector2(-15, 0)
	await frames(120)
	equal(arrivals.size(), 3)
	near(place(agent), agent.target_position, 0.5)


func test_a_body_may_be_freed_while_it_touches_its_target() -> void:
	add(VeerWorld2D.new())
	var player: CharacterBody2D = add(square_body(Vector2(100, 0)))
	var agents: Array[VeerAgent2D] = []
	for at: Vector2 in [Vector2.ZERO, Vector2(250, 0)]:
		agents.append(agent_2d(at, null, square_body(at)))
		agents[-1].target = player
	await frames(150)
	agents[0].get_parent().free()
	await frames(5)
	near(agents[1].stop_radius, 0.2, 0.001)
	near(place(agents[1]).x, 132.0, 0.5)


func test_a_3d_body_arrives_at_a_body_and_on_a_platform() -> void:
	add(VeerWorld3D.new())
	var platform := box_3d(Vector3(0, -0.5, -4), Vector3(20, 1, 20))
	var bodies: Array[CharacterBody3D] = [CharacterBody3D.new(), CharacterBody3D.new()]
	for body in bodies:
		add(CollisionShape3D.new(), body, {"shape": CapsuleShape3D.new(), "position": Vector3.UP})
	var agent := agent_3d(Vector3.ZERO, null, bodies[0])
	agent.target = add(bodies[1], self, {"position": Vector3(5, 0, 0)})
	var arrivals := record(agent.agent_arrived)
	await frames(180)
	equal(arrivals.size(), 1)
	near(place(agent), Vector3(4, 0, 0), 0.05)
	agent.target = platform
	await frames(180)
	equal(arrivals.size(), 2)
	near(place(agent), Vector3(0, 0, -4), 0.05)


func test_an_agent_arrives_at_the_side_of_a_static_body() -> void:
	add(VeerWorld2D.new())
	var house := box_2d(Vector2(200, 0), Vector2(120, 60))
	add(VeerHitbox2D.new(), add(VeerEntity.new(), house))
	var well := body_2d(Vector2(200, 300), CircleShape2D.new())
	var agents: Array[VeerAgent2D] = [agent_2d(Vector2.ZERO), agent_2d(Vector2(0, 300))]
	agents[0].target = house
	agents[1].target = well
	var arrivals := [record(agents[0].agent_arrived), record(agents[1].agent_arrived)]
	await frames(240)
	equal(arrivals, [[[]], [[]]])
	near(place(agents[0]), Vector2(130, 0), 2)
	near(place(agents[1]), Vector2(180, 300), 2)


func test_an_order_to_a_static_body_outlasts_its_solids() -> void:
	add(VeerWorld2D.new())
	var door := box_2d(Vector2(300, 0), Vector2(40, 40))
	var shape: CollisionShape2D = door.get_child(0)
	var agent := agent_2d(Vector2.ZERO)
	agent.target = door
	var refusals := record(agent.agent_unreachable)
	await frames(20)
	door.name = "Gate"
	await frames(20)
	door.reparent(add(Node2D.new()))
	await frames(260)
	near(place(agent), Vector2(270, 0), 2)
	shape.disabled = true
	await frames(120)
	near(place(agent), Vector2(300, 0), 0.5)
	equal(refusals, [])


func test_an_agent_arrives_at_the_near_side_of_a_body_of_several_shapes() -> void:
	add(VeerWorld2D.new())
	# The middle of the small shape is the nearest, but the long one covers it.
	var house := box_2d(Vector2(220, 0), Vector2(20, 20))
	var front := RectangleShape2D.new()
	front.size = Vector2(20, 400)
	add(CollisionShape2D.new(), house, {"shape": front, "position": Vector2(-20, 150)})
	var agent := agent_2d(Vector2.ZERO)
	agent.target = house
	var arrivals := record(agent.agent_arrived)
	await frames(240)
	equal(arrivals.size(), 1)
	near(place(agent), Vector2(180, 0), 2)


func test_an_agent_stops_in_range() -> void:
	add(VeerWorld2D.new())
	var agent := agent_2d(Vector2.ZERO, Vector2(300, 0))
	agent.stop_radius = 100
	var arrivals := record(agent.agent_arrived)
	await frames(240)
	equal(arrivals.size(), 1)
	near(place(agent), Vector2(210, 0), 10)


func test_a_character_body_slides_by_the_velocity() -> void:
	add(VeerWorld2D.new(), self, {"solid_mask": 0})
	var body := CharacterBody2D.new()
	add(CollisionShape2D.new(), body, {"shape": CircleShape2D.new()})
	agent_2d(Vector2.ZERO, Vector2(300, 0), body)
	var wall := box_2d(Vector2(110, 0), Vector2(20, 400))
	await frames(30)
	near(body.velocity, Vector2(100, 0), 2)
	await frames(60)
	near(body.position, Vector2(90, 0), 0.5)  # Only Godot's physics knows of the wall.
	wall.free()
	await frames(240)
	near(body.position, Vector2(300, 0), 0.5)


func test_a_script_can_take_the_velocity() -> void:
	add(VeerWorld2D.new())
	var agent := agent_2d(Vector2.ZERO, Vector2(0, 300))
	agent.drive = VeerEntity.Drive.SIGNAL
	var velocities := record(agent.velocity_computed)
	await frames(45)
	equal(place(agent), Vector2.ZERO)
	near(velocities.back()[0], Vector2(0, 100), 1)


func test_a_3d_agent_walks_on_a_floor_round_a_turned_box() -> void:
	add(VeerWorld3D.new())
	box_3d(Vector3(0, -0.5, 0), Vector3(50, 1, 50))
	box_3d(Vector3(4, 1, 0), Vector3(6, 2, 0.5)).rotation.y = PI / 2
	var agent := agent_3d(Vector3.ZERO, Vector3(8, 0, 0))
	await frames(40)
	check(absf(place(agent).z) > 1, place(agent))
	await frames(200)
	near(place(agent), Vector3(8, 0, 0), 0.05)


func test_a_3d_body_keeps_its_own_fall() -> void:
	add(VeerWorld3D.new())
	box_3d(Vector3(0, -0.5, 0), Vector3(50, 1, 50))
	var body := CharacterBody3D.new()
	add(CollisionShape3D.new(), body, {"shape": CapsuleShape3D.new(), "position": Vector3.UP})
	agent_3d(Vector3(0, 2, 0), Vector3(0, 0, 8), body)
	for frame in 200:
		body.velocity += body.get_gravity() / 60
		await frames(1)
	near(body.position, Vector3(0, 0, 8), 0.1)


func test_a_3d_body_that_is_centered_on_its_origin_goes_round_a_low_wall() -> void:
	add(VeerWorld3D.new())
	box_3d(Vector3(0, -0.5, 0), Vector3(50, 1, 50))
	box_3d(Vector3(0, 0.45, 4), Vector3(6, 0.9, 0.5))
	var body := CharacterBody3D.new()
	add(CollisionShape3D.new(), body, {"shape": CapsuleShape3D.new()})
	agent_3d(Vector3(0, 1.01, 0), Vector3(0, 0, 8), body)
	await frames(300)
	near(body.position, Vector3(0, 1, 8), 0.1)


func test_free_flight_reaches_a_height() -> void:
	add(VeerWorld3D.new(), self, {"space": Veer.SPACE_XYZ})
	var agent := agent_3d(Vector3.ZERO, Vector3(1, 4, 2))
	var arrivals := record(agent.agent_arrived)
	await frames(180)
	equal(arrivals.size(), 1)
	near(place(agent), Vector3(1, 4, 2), 0.05)


func test_parents_turn_by_godots_axes() -> void:
	add(VeerWorld2D.new(), add(Node.new()))
	var flat: VeerAgent2D = add(VeerAgent2D.new(), add(Node2D.new(), get_child(0), {"rotation": -1.0}), {"turns_parent": true})
	add(VeerWorld3D.new())
	var solid := agent_3d(Vector3.ZERO)
	var model: Node3D = solid.get_parent()
	model.rotation.y = 0.5
	model.scale = Vector3(2, 2, 2)
	solid.turns_parent = true
	await frames(3)
	near((flat.get_parent() as Node2D).rotation, -1.0, 0.001)
	near(model.rotation.y, 0.5, 0.001)
	flat.target_position = Vector2(0, 500)
	solid.target_position = Vector3(50, 0, 0)
	await frames(60)
	near((flat.get_parent() as Node2D).rotation, PI / 2, 0.01)
	near(-model.basis.z, Vector3(2, 0, 0), 0.02)


func test_properties_read_and_write_the_world() -> void:
	var world: VeerWorld2D = add(VeerWorld2D.new())
	var agent := agent_2d(Vector2(7, 8))
	var hitbox: VeerHitbox2D = add(VeerHitbox2D.new(), agent, {"health": 40})
	add(VeerMeshPrimitive2D.new(), agent, {"color": Color.RED})
	var entity := agent.entity
	equal(world.simulation.get_field(entity, "Hitbox", "health"), 40.0)
	equal(world.simulation.get_field(entity, "MeshPrimitive", "color"), Color.RED)
	equal(world.simulation.position(entity), Vector2(7, 8))
	equal([agent.max_speed, agent.radius, agent.avoidance_neighbor_distance], [100.0, 10.0, 100.0])
	world.simulation.set_field(entity, "Hitbox", "health", 25)
	equal(hitbox.health, 25.0)
	agent.max_speed = -1
	complained("maxSpeed")
	equal(agent.max_speed, 100.0)
	agent.tags = ["red"]
	hitbox.free()
	equal(world.simulation.entities("", "red"), PackedInt64Array([entity]))
	check(not world.simulation.has(entity, "Hitbox"))


func test_every_component_has_a_node_whose_defaults_join_a_world() -> void:
	var scripts := {}
	for entry in ProjectSettings.get_global_class_list():
		scripts[entry["class"]] = entry.path
	for dimensions: int in [2, 3]:
		var scene := add(Node.new())
		var world: VeerWorld = add(VeerWorld2D.new() if dimensions == 2 else (VeerWorld3D.new() as VeerWorld), scene)
		for component: Dictionary in Veer.list_components():
			if component.name in ["Transform", "Agent", "Navigate", "CrowdAvoidance"]:
				continue
			var entity: VeerEntity = add(VeerEntity.new(), add(ClassDB.instantiate("Node%dD" % dimensions), scene))
			var script: GDScript = load(scripts["Veer%s%dD" % [component.name, dimensions]])
			var node := add(script.new(), entity)
			var simulation: VeerSimulation = world.get(&"simulation")
			check(simulation.has(entity.entity, component.name), component.name)
			for property in script.get_script_property_list():
				var value: Variant = node.get(property.name)
				if property.usage & PROPERTY_USAGE_STORAGE:
					node.set(property.name, value)
			entity.free()


func test_the_inspector_has_ranges_and_tick_boxes() -> void:
	var agent := agent_2d(Vector2.ZERO)
	add(VeerWorld2D.new())
	var shown := {}
	for property in agent.get_property_list():
		shown[property.name] = property
	equal(shown.avoidance_right_of_way.hint_string, "0,1,0.001")
	equal(shown.max_speed.hint_string, "0,1000,0.001,or_greater,suffix:px/s")
	equal(shown.target_position.type, TYPE_VECTOR2)
	check(shown.target_position.usage & PROPERTY_USAGE_CHECKABLE)


func test_events_reach_every_entity_that_they_name() -> void:
	var world: VeerWorld2D = add(VeerWorld2D.new())
	var ship: VeerEntity = add(VeerEntity.new(), add(Node2D.new(), self, {"position": Vector2(0, 100)}), {"id": "Ship"})
	add(VeerHitbox2D.new(), ship, {"team": "player", "health": 15})
	var turret: VeerEntity = add(VeerEntity.new(), add(Node2D.new()))
	add(VeerMonsterAI2D.new(), turret, {"shoot_interval": 0.2, "target": ship.get_parent(), "missile_damage": 8})
	var hits := record(ship.missile_hit)
	var shots := record(world.missile_spawned)
	ship.entity_destroyed.connect(ship.get_parent().queue_free)
	await frames(60)
	equal(hits.size(), 2)
	equal((hits[0] as Array).slice(1), ["Ship", 8.0])
	equal(shots[0][2], Vector2(20, 0))
	check(not is_instance_valid(ship))


func test_a_scene_file_loads_and_a_node_stands_for_its_entity() -> void:
	var world: VeerWorld2D = add(VeerWorld2D.new(), self, {"scene_file": "res://data/slow.json"})
	var wolf: VeerEntity = add(VeerEntity.new(), add(Node2D.new()), {"id": "Wolf"})
	await frames(1)
	var first := world.simulation.tick()
	await frames(60)
	equal(world.simulation.tick() - first, 20)
	near(place(wolf), Vector2(100 + 0.1 * world.simulation.tick(), 50), 0.001)


func test_missing_and_broken_scenes_are_errors() -> void:
	for pair: Array in [["res://none.json", "no file"], ["shoter", "shooter"], ["res://data/wrong.json", "wrong.json:1:"]]:
		var world: VeerWorld2D = add(VeerWorld2D.new(), self, {"scene_file": pair[0]})
		equal(world.simulation.size(), 0)
		complained(pair[1])
		world.free()


func test_restoring_and_loading_move_the_nodes_back() -> void:
	var world: VeerWorld2D = add(VeerWorld2D.new(), self, {"auto_step": false})
	box_2d(Vector2(150, 0), Vector2(20, 200))
	body_2d(Vector2(60, 60), CircleShape2D.new())
	var agent := agent_2d(Vector2.ZERO, Vector2(300, 0))
	var run := func() -> Array:
		for tick in 60:
			world.step()
		return [place(agent), world.simulation.hash()]
	var start: Array = run.call()
	var snapshot := world.simulation.snapshot()
	var save := world.simulation.save()
	var end: Array = run.call()
	check(end[0] != start[0])
	check(world.restore(snapshot))
	equal([place(agent), world.simulation.hash()], start)
	equal(run.call(), end)
	check(world.load_save(save))
	equal(run.call(), end)
	check(not world.load_save(save.slice(0, 40)))
	complained("load_save")
	equal(world.simulation.hash(), end[1])


func test_the_same_nodes_give_the_same_hash_on_any_number_of_threads() -> void:
	var hashes := []
	for threads: int in [1, 2]:
		var scene := add(Node.new())
		var world: VeerWorld2D = add(VeerWorld2D.new(), scene, {"auto_step": false, "threads": threads})
		for index in 30:
			var unit := add(Node2D.new(), scene, {"name": "Unit%d" % index, "position": Vector2.from_angle(index) * 200})
			add(VeerAgent2D.new(), unit, {"target_position": Vector2.from_angle(index) * -200})
		for tick in 150:
			world.step()
		hashes.append(world.simulation.hash())
	equal(hashes[0], hashes[1])


func test_debug_drawing_changes_nothing() -> void:
	var hashes := []
	for draws: bool in [false, true]:
		for dimensions: int in [2, 3]:
			var scene := add(Node.new())
			var made: VeerWorld = VeerWorld2D.new() if dimensions == 2 else (VeerWorld3D.new() as VeerWorld)
			var world: VeerWorld = add(made, scene, {"scene_file": "maze", "debug_draw": draws})
			var entity := add(VeerEntity.new(), add(ClassDB.instantiate("Node%dD" % dimensions), scene), {"debug_draw": draws, "id": "A"})
			add(VeerWander2D.new() if dimensions == 2 else (VeerWander3D.new() as Node), entity)
			await frames(4)
			equal(world.get_child_count(true), int(draws))
			hashes.append((world.get(&"simulation") as VeerSimulation).hash())
			scene.free()
	equal(hashes.slice(0, 2), hashes.slice(2))
