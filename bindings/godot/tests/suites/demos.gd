extends "../suite.gd"

const Demo := preload("res://addons/veer/demo/demo.tscn")


func play(index: int) -> Node:
	var demo := add(Demo.instantiate())
	demo.call(&"show_game", index)
	return demo.get(&"game")


func click(button: MouseButton, at: Vector2, is_pressed: bool) -> void:
	var event := InputEventMouseButton.new()
	event.button_index = button
	event.position = at
	event.pressed = is_pressed
	get_viewport().push_input(event, true)


func test_the_armies_change_places_and_take_orders() -> void:
	var game := play(0)
	await frames(60 * 45)
	check(game.get(&"arrivals") >= 300, game.get(&"arrivals"))
	click(MOUSE_BUTTON_LEFT, Vector2(30, 60), true)
	click(MOUSE_BUTTON_LEFT, Vector2(330, 620), false)
	click(MOUSE_BUTTON_RIGHT, Vector2(400, 100), true)
	var ordered := game.find_children("Agent", "", true, false).filter(
		func(agent: VeerAgent2D) -> bool: return agent.target_position == Vector2(400, 100)
	)
	equal(ordered.size(), 150)


func test_the_hero_slays_and_is_hurt() -> void:
	var game := play(1)
	await frames(60 * 11)
	check(game.get(&"kills") > 20, game.get(&"kills"))
	check((game.get_node("Hero/Agent/Hitbox") as VeerHitbox3D).health < 1000)
	near(float((game.get_node("Zombies") as VeerMultiMesh3D).multimesh.visible_instance_count), 5000.0, 200)


func test_the_boss_changes_phase_under_fire() -> void:
	var game := play(2)
	await frames(60 * 15)
	equal(game.get(&"phase"), 1)
	check(game.get(&"grazes") > 0)
	check((game.get_node("Bullets") as VeerMultiMesh2D).multimesh.visible_instance_count > 500)
