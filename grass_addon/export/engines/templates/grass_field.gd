# SPDX-License-Identifier: MIT
@tool
extends Node3D
## A field of grass. Its look is in [member material], under Shader Parameters > Settings.

const Pack := preload("grass_pack.gd")
const Tiles := preload("grass_tiles.gd")
const Blocks := preload("grass_blocks.gd")
const Y_UP := Tiles.Y_UP

@export var data: Resource
@export var material: ShaderMaterial
@export var ground_tint_shader: Shader
## Draws a plain copy of the ground, for a scene that has none.
@export var shows_ground := false:
	set(value):
		shows_ground = value
		if _ground:
			_ground.visible = value
## The drop-off measures from this node. Without one, it measures from the camera.
@export var dropoff_target: Node3D
## The wind's clock advances by itself while this is on.
@export var playing := true
## The wind's clock. At the same time it blows as it does in Blender.
var seconds := 0.0

var _content: Dictionary
var _materials: Array[ShaderMaterial] = []
var _plants: Array[Tiles] = []
var _ground: MeshInstance3D
var _disruptions: Image
var _disruption_texture: ImageTexture
var _is_disrupted := false
var _pushers := {}
var _last_view := []


## Direction in degrees, from +X toward -Z; the gusts' speed in metres a second.
func set_wind(direction: float, speed: float, strength: float) -> void:
	set_setting("wind_heading", Vector2.from_angle(deg_to_rad(direction)))
	set_setting("wind_speed", speed)
	set_setting("wind_strength", strength)


## Changes one of the material's settings, such as "size_large", in the running game.
func set_setting(setting: String, value: Variant) -> void:
	material.set_shader_parameter("set_" + setting, value)
	for each in _materials:
		each.set_shader_parameter("set_" + setting, value)


## The node bends the grass away, as a ball of that radius. The first 16 act.
func add_pusher(node: Node3D, radius: float) -> void:
	_pushers[node] = radius


func remove_pusher(node: Node3D) -> void:
	_pushers.erase(node)


## The four below act on a circle around a global position. `normal` matters only on walls.
func flatten(at: Vector3, radius: float, amount := 1.0, normal := Vector3.UP) -> void:
	_disrupt(at, radius, normal, func(c: Color, w: float) -> Color: return Color(maxf(c.r, amount * w), c.g, c.b, c.a))


func cut(at: Vector3, radius: float, amount := 0.8, normal := Vector3.UP) -> void:
	_disrupt(at, radius, normal, func(c: Color, w: float) -> Color: return Color(c.r, maxf(c.g, amount * w), c.b, c.a))


func burn(at: Vector3, radius: float, amount := 1.0, normal := Vector3.UP) -> void:
	_disrupt(at, radius, normal, func(c: Color, w: float) -> Color: return Color(c.r, c.g, maxf(c.b, amount * w), c.a))


## Takes `amount` off the flattening, the cut and the burn.
func regrow(at: Vector3, radius: float, amount := 1.0, normal := Vector3.UP) -> void:
	_disrupt(at, radius, normal, func(c: Color, w: float) -> Color: return (c - Color(w, w, w, 0) * amount).clamp())


func _ready() -> void:
	if not (data and material and ground_tint_shader):
		set_process(false)
		return
	var pack := Pack.new(data)
	_content = pack.content
	var textures := {}
	for role: String in _content.maps:
		var image := pack.image(_content.maps[role])
		if role == "disruptions":
			_disruptions = image
		else:
			image.generate_mipmaps()
		textures[role] = ImageTexture.create_from_image(image)
	_disruption_texture = textures.disruptions
	if _content.has("terrain"):
		textures.terrain = ImageTexture.create_from_image(pack.image(_content.terrain.texels, Image.FORMAT_RGBAF))
	for plant: Dictionary in _content.plants:
		var tiles: Tiles = Blocks.new() if _content.has("terrain") else Tiles.new()
		tiles.build(pack, plant, _new_material(material.shader, textures))
		_plants.append(tiles)
		add_child(tiles)
	var surface := pack.mesh(_content.ground)
	if material.get_shader_parameter("set_ground_tint") > 0.0:
		_add_layers(surface, 1, _new_material(ground_tint_shader, textures))
	if _content.style == "shells":
		_add_layers(surface, _content.view.shell_count, _new_material(material.shader, textures))
	_add_ground(surface, textures.soil)
	_process(0.0)


func _process(delta: float) -> void:
	if playing:
		seconds = fmod(seconds + delta, 3600.0)  # A shader's floats get coarse over the hours.
	if Engine.is_editor_hint():
		for each in _materials:
			_copy_settings(each)
	if _is_disrupted:
		_disruption_texture.update(_disruptions)
		_is_disrupted = false
	var to_core := Transform3D(Y_UP.transposed()) * global_transform.affine_inverse()
	var balls := PackedVector4Array()
	for node: Variant in _pushers.keys():
		if not is_instance_valid(node):
			_pushers.erase(node)
		elif node.is_inside_tree() and balls.size() < _content.most_pushers:
			var centre: Vector3 = to_core * node.global_position
			balls.append(Vector4(centre.x, centre.y, centre.z, _pushers[node] * to_core.basis.x.length()))
	var uniforms := {
		"seconds": seconds,
		"pusher_count": float(balls.size()),
		"placement": Projection(global_transform),
		"unplacement": Projection(global_transform.affine_inverse()),
	}
	balls.resize(_content.most_pushers)
	uniforms.pushers = balls
	uniforms.merge(_follow_view(to_core))
	for each in _materials:
		for uniform: String in uniforms:
			each.set_shader_parameter("grass_" + uniform, uniforms[uniform])


func _follow_view(to_core: Transform3D) -> Dictionary:
	var viewport := get_viewport()
	if Engine.is_editor_hint():
		viewport = Engine.get_singleton("EditorInterface").get_editor_viewport_3d(0)
	var camera := viewport.get_camera_3d()
	if not camera:
		return {}
	var view := (to_core * camera.get_camera_transform()).orthonormalized()
	var is_perspective := camera.projection != Camera3D.PROJECTION_ORTHOGONAL
	var focal := camera.get_camera_projection().y.y * viewport.get_visible_rect().size.y / 2.0
	if not is_perspective:
		focal /= to_core.basis.x.length()
	var breadth := 0.0 if is_perspective else viewport.get_visible_rect().size.length() / focal / 2.0
	var aim := Vector3.ZERO if is_perspective else view.basis.z
	if _last_view != [view.origin, aim, focal]:
		_last_view = [view.origin, aim, focal]
		for tiles in _plants:
			tiles.choose(view.origin, view.basis.z, focal, breadth)
	var pitch := maxf(view.basis.z.z, 0.0)
	var away := ((view.basis.y * pitch - view.basis.z) * Vector3(1, 1, 0)).normalized()
	var bend := lerpf(_content.view.perspective_min, _content.view.perspective_max, pitch)
	var has_target := is_instance_valid(dropoff_target)
	return {
		"eye": view.origin,
		"backward": view.basis.z,
		"focal": focal,
		"perspective": float(is_perspective),
		"shear": away * bend * minf(pitch / 0.2, 1.0),
		"dropoff_centre": to_core * dropoff_target.global_position if has_target else view.origin,
	}


# The textures go on copies, so that the editor does not save them into the scene.
func _new_material(shader: Shader, textures: Dictionary) -> ShaderMaterial:
	var target := ShaderMaterial.new()
	target.shader = shader
	_copy_settings(target)
	for role: String in textures:
		target.set_shader_parameter("grass_" + role, textures[role])
	for uniform: String in _content.uniforms:
		target.set_shader_parameter("grass_" + uniform, _content.uniforms[uniform])
	target.set_shader_parameter("grass_layers", _content.view.shell_count)
	_materials.append(target)
	return target


func _copy_settings(target: ShaderMaterial) -> void:
	for setting: String in _content.settings:
		target.set_shader_parameter("set_" + setting, material.get_shader_parameter("set_" + setting))


func _add_layers(surface: Mesh, count: int, target: ShaderMaterial) -> void:
	var layers := MultiMeshInstance3D.new()
	var height := maxf(_content.settings.size_small[0], _content.settings.size_large[0])
	layers.multimesh = Pack.copies(surface, count)
	layers.material_override = target
	layers.custom_aabb = (Transform3D(Y_UP) * surface.get_aabb()).grow(height)
	layers.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	add_child(layers)


func _add_ground(surface: Mesh, soil: Texture2D) -> void:
	var plain := StandardMaterial3D.new()
	plain.albedo_color = material.get_shader_parameter("set_ground_color")
	plain.detail_enabled = true  # The ground's own UVs are the second set.
	plain.detail_albedo = soil
	plain.detail_blend_mode = BaseMaterial3D.BLEND_MODE_MUL
	plain.detail_uv_layer = BaseMaterial3D.DETAIL_UV_2
	_ground = MeshInstance3D.new()
	_ground.mesh = surface
	_ground.basis = Y_UP
	_ground.material_override = plain
	_ground.visible = shows_ground
	add_child(_ground)


func _disrupt(at: Vector3, radius: float, normal: Vector3, change: Callable) -> void:
	var rows: Array = _content.to_map
	var column := func(index: int) -> Vector3: return Vector3(rows[0][index], rows[1][index], rows[2][index])
	var to_cube := Transform3D(column.call(0), column.call(1), column.call(2), column.call(3))
	to_cube *= Transform3D(Y_UP.transposed()) * global_transform.affine_inverse()
	var axes := to_cube.basis.transposed()
	var spot := to_cube * at
	var reach := Vector3(axes.x.length(), axes.y.length(), axes.z.length()) * radius
	var area := Rect2(0, 0, 1, 1)
	var plane := Vector2i(0, 1)
	if _content.is_boxed:
		var facing := to_cube.basis * normal / reach
		var axis := facing.abs().max_axis_index()
		plane = [Vector2i(1, 2), Vector2i(0, 2), Vector2i(0, 1)][axis]
		var side := Rect2((axis + 1) % 3, float(facing[axis] < 0), 1, 1).grow(-_content.gutter)
		area = Rect2(side.position / Vector2(3, 2), side.size / Vector2(3, 2))
	var size := Vector2(_disruptions.get_size())
	var centre := (area.position + Vector2(spot[plane.x], spot[plane.y]) * area.size) * size
	var radii := (Vector2(reach[plane.x], reach[plane.y]) * area.size * size).max(Vector2.ONE)
	var low := (centre - radii).max(area.position * size)
	var high := (centre + radii).min(area.end * size).ceil()
	for y in range(low.y, high.y):
		for x in range(low.x, high.x):
			var weight := 1.0 - smoothstep(0.6, 1.0, ((Vector2(x + 0.5, y + 0.5) - centre) / radii).length())
			_disruptions.set_pixel(x, y, change.call(_disruptions.get_pixel(x, y), weight))
	_is_disrupted = true
