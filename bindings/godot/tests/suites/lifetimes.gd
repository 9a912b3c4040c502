extends "../suite.gd"


func test_nodes_may_leave_return_and_be_freed_in_any_order() -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 19
	for trial in 60:
		var scene := add(Node.new())
		var world: VeerWorld2D = add(VeerWorld2D.new(), scene, {"debug_draw": trial % 5 == 0})
		var simulation := world.simulation
		var marker := add(Marker2D.new(), scene, {"position": Vector2(90, 0)})
		var wall := box_2d(Vector2(50, 0), Vector2(10, 10))
		wall.reparent(scene)
		var nodes: Array = [world, marker, wall, wall.get_child(0), add(VeerMultiMesh2D.new(), scene)]
		for index in 2:
			var unit := add(CharacterBody2D.new() if index == 0 else Node2D.new(), scene, {"position": Vector2(0, 30 * index)})
			var agent := add(VeerAgent2D.new(), unit, {"target": nodes[1 if index == 0 else 5]})
			nodes.append_array([unit, agent, add(VeerHitbox2D.new(), agent)])
		while not nodes.is_empty():
			var chosen: Variant = nodes.pop_at(random.randi() % nodes.size())
			if random.randf() < 0.6:
				await frames(1)
			if not is_instance_valid(chosen):
				continue
			var node: Node = chosen
			var parent := node.get_parent()
			match random.randi() % 3:
				0:
					node.free()
				1:
					node.queue_free()
				2:
					parent.remove_child(node)
					parent.add_child(node)
					nodes.append(node)
		await frames(2)
		equal(simulation.size(), 0)
		check(simulation.step())
		scene.free()
	for message in heard.take():
		check(message.contains("has no VeerWorld2D"), message)


func test_a_signal_may_free_anything() -> void:
	var world: VeerWorld2D = add(VeerWorld2D.new())
	var agents: Array[VeerAgent2D] = [agent_2d(Vector2.ZERO, Vector2(5, 0)), agent_2d(Vector2(0, 90), Vector2(5, 90))]
	var other := agents[1].get_parent()
	agents[0].agent_arrived.connect(other.free)
	agents[0].agent_arrived.connect(world.queue_free)
	await frames(120)
	check(not is_instance_valid(other) and not is_instance_valid(world))
	equal(agents[0].entity, 0)
	agents[0].max_speed = 5
	equal(agents[0].max_speed, 5.0)


func test_agents_outlive_one_world_and_join_the_next() -> void:
	var agent := agent_2d(Vector2.ZERO, Vector2(100, 0))
	var first := add(VeerWorld2D.new())
	await frames(20)
	first.free()
	add(VeerWorld2D.new())
	await frames(120)
	near(place(agent), Vector2(100, 0), 0.5)


func test_a_target_may_change_its_parent() -> void:
	add(VeerWorld2D.new())
	for has_entity: bool in [false, true]:
		var prey: Node2D = add(Node2D.new())
		if has_entity:
			add(VeerEntity.new(), prey)
		var agent := agent_2d(Vector2(-50, 0))
		agent.target = prey
		await frames(2)
		prey.reparent(add(Node2D.new()))
		prey.position = Vector2(0, 100 if has_entity else -100)
		await frames(180)
		near(place(agent), prey.position, 0.5)


func test_reparenting_keeps_the_entity() -> void:
	var world: VeerWorld2D = add(VeerWorld2D.new(), self, {"auto_step": false})
	var agent := agent_2d(Vector2.ZERO)
	var hitbox: VeerHitbox2D = add(VeerHitbox2D.new(), agent, {"health": 40})
	var entity := agent.entity
	world.simulation.set_field(entity, "Hitbox", "health", 25)
	var unit: Node2D = agent.get_parent()
	unit.reparent(add(Node2D.new(), self, {"position": Vector2(70, 0)}), false)
	world.step()
	equal([agent.entity, hitbox.health], [entity, 25.0])
	near(world.simulation.position(entity), Vector2(70, 0), 0.001)
	near(place(agent), Vector2(70, 0), 0.001)


func test_a_node_that_stays_away_returns_as_a_new_entity() -> void:
	var world: VeerWorld2D = add(VeerWorld2D.new(), self, {"auto_step": false})
	var prey := agent_2d(Vector2(100, 0))
	var agent := agent_2d(Vector2.ZERO)
	var hitbox: VeerHitbox2D = add(VeerHitbox2D.new(), agent, {"health": 40})
	var entity := agent.entity
	world.simulation.set_field(entity, "Hitbox", "health", 25)
	var unit := agent.get_parent()
	remove_child(unit)
	check(agent.world == null)
	agent.max_speed = 30
	agent.target = prey.get_parent()
	world.step()
	equal([agent.entity, world.simulation.size()], [0, 1])
	add_child(unit)
	check(agent.entity != 0 and agent.entity != entity)
	equal([hitbox.health, agent.max_speed], [40.0, 30.0])


func test_wrong_trees_are_reported() -> void:
	agent_2d(Vector2.ZERO).id = "Twin"
	await frames(1)
	complained("has no VeerWorld2D")
	add(VeerWorld2D.new())
	agent_2d(Vector2.ONE).id = "Twin"
	await frames(1)
	complained('"Twin" is taken')
	add(VeerWorld.new())
	complained("use a VeerWorld2D")
	agent_3d(Vector3.ZERO)
	await frames(1)
	complained("must have the dimensions")


func test_objects_keep_what_they_need() -> void:
	var registry := VeerRegistry.create()
	var ticks := []
	registry.add_system("count", Veer.PHASE_AFTER_MOVING, func(lent: VeerSimulation2D) -> void: ticks.append(lent))
	var simulation := VeerSimulation2D.create({}, registry)
	var rollback := VeerRollback.create(simulation, 4)
	var watched: WeakRef = weakref(simulation)
	registry = null
	simulation = null
	check(rollback.step())
	equal(ticks.size(), 1)
	check(not (ticks[0] as VeerSimulation2D).step())
	complained("world")
	rollback = null
	equal(watched.get_ref(), null)


func test_a_system_may_drop_the_last_reference_to_its_world() -> void:
	var held := []
	var registry := VeerRegistry.create()
	registry.add_system("drop", Veer.PHASE_BEFORE_STEERING, func(_lent: VeerSimulation2D) -> void: held.clear())
	held.append(VeerSimulation2D.create({}, registry))
	equal(Callable(held[0], &"step").call(), true)
	equal(held, [])


func test_a_system_whose_node_is_gone_fails_the_step() -> void:
	var gone := Node.new()
	var registry := VeerRegistry.create()
	registry.add_system("late", Veer.PHASE_AFTER_MOVING, gone.set_meta.bind(1))
	var simulation := VeerSimulation2D.create({}, registry)
	gone.free()
	check(not simulation.step())
	complained("late")
	equal(simulation.tick(), 0)


func test_a_disabled_parent_waits() -> void:
	add(VeerWorld2D.new())
	for parent: Node2D in [Node2D.new(), CharacterBody2D.new()]:
		var agent := agent_2d(Vector2.ZERO, Vector2(100, 0), parent)
		await frames(20)
		parent.process_mode = PROCESS_MODE_DISABLED
		var before := parent.position
		await frames(120)
		equal(parent.position, before)
		parent.process_mode = PROCESS_MODE_INHERIT
		await frames(120)
		near(place(agent), Vector2(100, 0), 0.5)
		parent.free()


func test_a_save_finds_its_target_nodes_in_another_run() -> void:
	var bytes: PackedByteArray
	for is_first: bool in [true, false]:
		var level := add(Node.new())
		var world: VeerWorld2D = add(VeerWorld2D.new(), level)
		var den: Node2D = add(Node2D.new(), level, {"name": "Den", "position": Vector2(100, 0)})
		var pond: Node2D = add(Node2D.new(), level, {"name": "Pond", "position": Vector2(-100, 50)})
		var wolf: VeerAgent2D = add(VeerAgent2D.new(), add(Node2D.new(), level, {"name": "Wolf"}))
		var fox: VeerAgent2D = add(VeerAgent2D.new(), add(Node2D.new(), level, {"name": "Fox", "position": Vector2(0, 50)}))
		if is_first:
			wolf.target = den
			bytes = world.simulation.save()
		else:
			check(world.load_save(bytes))
			fox.target = pond
			den.position = Vector2(100, -60)
			await frames(180)
			near(place(wolf), den.position, 0.5)
			near(place(fox), pond.position, 0.5)
		level.free()
