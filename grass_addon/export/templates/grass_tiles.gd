# SPDX-License-Identifier: MIT
@tool
extends Node3D
## The tiles of one plant. Each looks up its mesh and its share of blades by its projected size.

const Pack := preload("grass_pack.gd")
const Y_UP := Basis(Vector3(1, 0, 0), Vector3(0, 0, -1), Vector3(0, 1, 0))

var material: ShaderMaterial
var _rows: PackedFloat32Array  # For each tile: origin, first chunk, extents and blades.
var _scales: PackedFloat32Array
var _kept: PackedFloat32Array
var _levels: PackedInt32Array
var _meshes: Array[Mesh] = []
var _shared := {}
var _tiles: Array[MultiMeshInstance3D] = []
var _chunk: int
var _steep_detail: float
var _reach: float
var _width: float


func build(pack: Pack, plant: Dictionary, own_material: ShaderMaterial) -> void:
	material = own_material
	_rows = pack.floats(plant.tiles)
	_scales = pack.floats(plant.table.scales)
	_kept = pack.floats(plant.table.kept)
	_levels = pack.bytes(plant.table.levels).to_int32_array()
	_chunk = pack.content.chunk
	_steep_detail = pack.content.steep_detail
	_reach = plant.reach
	_width = plant.width
	for level: Dictionary in plant.levels:
		_meshes.append(pack.mesh(level))
	var table := PackedFloat32Array()
	for number: int in plant.tiles.shape[0]:
		table.append_array(_rows.slice(8 * number, 8 * number + 4))
		var tile := MultiMeshInstance3D.new()
		# The shader reads the tile's number from this stretch.
		var stretch := Basis.from_scale(Vector3(1.0 + number / 65536.0, 1, 1))
		tile.transform = Transform3D(stretch, Y_UP * _vector(8 * number))
		tile.material_override = material
		tile.gi_mode = GeometryInstance3D.GI_MODE_DISABLED
		if not pack.content.view.cast_shadows:
			tile.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
		_tiles.append(tile)
		add_child(tile)
	var height := ceili(_tiles.size() / 1024.0)
	table.resize(height * 1024 * 4)
	var images := {
		"tiles": Image.create_from_data(1024, height, false, Image.FORMAT_RGBAF, table.to_byte_array()),
		"roots": pack.image(plant.roots, Image.FORMAT_RGBAF),
	}
	for role: String in images:
		material.set_shader_parameter("grass_" + role, ImageTexture.create_from_image(images[role]))
	for uniform: String in plant.uniforms:
		material.set_shader_parameter("grass_" + uniform, plant.uniforms[uniform])


## `eye` and `backward` have Z up. `focal` is the pixels that a metre covers, at one metre's distance.
func choose(eye: Vector3, backward: Vector3, focal: float, is_perspective: bool) -> void:
	for number in _tiles.size():
		var extents := _vector(8 * number + 4)
		var apart := (_vector(8 * number) - eye).abs()
		var pixels := focal
		var steepness := backward.z
		if is_perspective:
			var metres := maxf((apart - extents).max(Vector3.ZERO).length(), 0.001)
			pixels /= metres
			steepness = minf((apart.z + extents.z) / metres, 1.0)
		var kept := _kept[_row(pixels * (1.0 + _steep_detail * steepness * steepness))]
		var blades := _rows[8 * number + 7]
		var wanted := minf(blades * kept + sqrt(blades * kept), blades)
		var key := Vector2i(_levels[_row(pixels)], ceili(wanted / _chunk))
		if not _shared.has(key):
			_shared[key] = Pack.copies(_meshes[key.x], key.y)
		if _tiles[number].multimesh != _shared[key]:
			var half := (Y_UP * extents).abs() + Vector3.ONE * (_reach + 1.5 * _width / kept)
			_tiles[number].multimesh = _shared[key]
			_tiles[number].custom_aabb = AABB(-half, 2.0 * half)


func _row(pixels: float) -> int:
	return mini(_scales.bsearch(pixels), _scales.size() - 1)


func _vector(at: int) -> Vector3:
	return Vector3(_rows[at], _rows[at + 1], _rows[at + 2])
