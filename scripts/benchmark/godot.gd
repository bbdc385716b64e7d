extends SceneTree
## Times an exported field, and then, with the argument "whole", one MultiMesh of all its full blades.

const Pack := preload("res://grass_pack.gd")


func _initialize() -> void:
	await process_frame
	root.msaa_3d = Viewport.MSAA_DISABLED
	var began := Time.get_ticks_usec()
	var main: Node = load("res://main.tscn").instantiate()
	root.add_child(main)
	var load_time := (Time.get_ticks_usec() - began) / 1e6
	var ours := await _frame_time()

	var field := main.get_node("Fields").get_child(0)
	began = Time.get_ticks_usec()
	for step in 100:  # A run, at 60 frames a second.
		root.get_camera_3d().position.x += 0.1 if step < 50 else -0.1
		field._process(0.0)
	var report := "seconds: %f %f %f" % [load_time, (Time.get_ticks_usec() - began) / 1e8, ours]
	if "whole" not in OS.get_cmdline_user_args():
		print(report)
		quit()
		return
	var tiles: Node3D = field._plants[0]
	var count := 0
	for number: int in tiles._tiles.size():
		count += ceili(tiles._rows[8 * number + 7] / tiles._chunk)
	# Each instance says which tile it is of, and the tile's first chunk is taken off its number.
	var all := Pack.copies(tiles._meshes[0], count)
	var table := PackedFloat32Array()
	for number: int in tiles._tiles.size():
		var first := int(tiles._rows[8 * number + 3])
		for chunk in ceili(tiles._rows[8 * number + 7] / tiles._chunk):
			all.set_instance_transform(first + chunk, tiles._tiles[number].transform)
		table.append_array(tiles._rows.slice(8 * number, 8 * number + 3) + PackedFloat32Array([0]))
	table.resize(4096)
	var image := Image.create_from_data(1024, 1, false, Image.FORMAT_RGBAF, table.to_byte_array())
	tiles.material.set_shader_parameter("grass_tiles", ImageTexture.create_from_image(image))
	tiles.material.set_shader_parameter("grass_full_scale", 1e-6)  # No thinning.
	var whole := MultiMeshInstance3D.new()
	whole.multimesh = all
	whole.material_override = tiles.material
	whole.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	whole.extra_cull_margin = 1000
	field.add_child(whole)
	tiles.hide()
	print(report, " ", await _frame_time())
	quit()


func _frame_time() -> float:
	var times := []
	for frame in 7:
		var began := Time.get_ticks_usec()
		root.get_camera_3d().rotate_y(0.01)
		await RenderingServer.frame_post_draw
		root.get_texture().get_image()  # It waits for the GPU.
		times.append((Time.get_ticks_usec() - began) / 1e6)
	times = times.slice(2)
	times.sort()
	return times[2]
