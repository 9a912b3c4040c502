## The code of docs/godot.md. The suite "manual" checks what each function does.


static func horde(world: VeerWorld2D, hero: Node2D) -> void:
	var simulation := world.simulation
	for index in 10_000:
		var bat := simulation.spawn("Bat")  # The name of an agent node that has is_prefab ticked.
		simulation.set_position(bat, Vector2.from_angle(index) * (50 + index))

	for found: Dictionary in simulation.query({"center": hero.global_position, "radius": 80, "tag": "bat"}):
		simulation.impulse(found.entity, Vector2(0, -500))


static func rewind(world: VeerWorld2D) -> bool:
	var before := world.simulation.hash()
	var snapshot := world.simulation.snapshot()
	world.step()
	world.restore(snapshot)  # The nodes go back too.
	return world.simulation.hash() == before


static func roll_back(world: VeerWorld2D) -> void:
	world.auto_step = false
	var rollback := VeerRollback.create(world.simulation, 8)
	var order := {"command": "set", "entityId": "Wolf", "component": "Navigate", "field": "target", "value": Vector2(0, 90)}
	for tick in 120:
		if tick == 10:
			rollback.set_commands(6, 0, [order])  # Player 0's order for tick 6 has come late.
		rollback.step()
		world.present(rollback.events())


static func rules(world: VeerWorld2D) -> void:
	var registry := VeerRegistry.create()
	registry.add_component({"name": "Mana", "fields": [{"name": "points", "type": "integer", "default_value": 10}]})
	var recover := func(simulation: VeerSimulation2D) -> void:
		var points := simulation.get_values("Mana", "points")
		simulation.set_values("Mana", "points", points.map(func(now: int) -> int: return now + 1))
	registry.add_system("recover", Veer.PHASE_AFTER_MOVING, recover)
	world.registry = registry  # Before the world is first used.
	world.simulation.add("Wolf", "Mana")


static func route() -> PackedVector2Array:
	var map := VeerRouteMap.create()
	map.set_outline({"id": 1, "points": [Vector2(100, -50), Vector2(100, 200)]})
	var way: PackedVector2Array = map.find(Vector2.ZERO, Vector2(200, 0), {"radius": 10}).points
	return way
