extends SceneTree
## Plays each demo in a window and writes one picture of them, to the file that is named after "--".

## The game, the seconds to play it, and whether to draw why things move.
const SHOTS := [[0, 7, false], [1, 9.1, false], [2, 13, false], [0, 3, true]]


func _initialize() -> void:
	var demo: Node = (load("res://addons/veer/demo/demo.tscn") as PackedScene).instantiate()
	root.add_child(demo)
	await process_frame
	var sheet := Image.create_empty(2 * root.size.x, 2 * root.size.y, false, Image.FORMAT_RGB8)
	for index in SHOTS.size():
		(demo.get_node("Menu/Tabs") as TabBar).current_tab = SHOTS[index][0]
		RenderingServer.render_loop_enabled = false
		await create_timer(SHOTS[index][1]).timeout
		if SHOTS[index][2]:
			var key := InputEventKey.new()
			key.keycode = KEY_D
			key.pressed = true
			root.push_input(key)
		RenderingServer.render_loop_enabled = true
		for frame in 3:
			await RenderingServer.frame_post_draw
		var shot := root.get_texture().get_image()
		shot.convert(Image.FORMAT_RGB8)
		sheet.blit_rect(shot, Rect2i(Vector2i.ZERO, root.size), root.size * Vector2i(index & 1, index >> 1))
	sheet.resize(1600, 900, Image.INTERPOLATE_LANCZOS)
	quit(sheet.save_jpg(OS.get_cmdline_user_args()[0], 0.82))
