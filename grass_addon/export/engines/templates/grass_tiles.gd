# SPDX-License-Identifier: MIT
@tool
extends Node3D
## The tiles of one plant. Each looks up its mesh and its share of blades by its projected size.

const Pack := preload("grass_pack.gd")
const Y_UP := Basis(Vector3(1, 0, 0), Vector3(0, 0, -1), Vector3(0, 1, 0))

const MOST_TILES := 8192

var material: ShaderMaterial

var _rows: PackedFloat32Array  # For each tile: origin, first chunk, extents and blades.
var _scales: PackedFloat32Array
var _kept: PackedFloat32Array
var _levels: PackedInt32Array
var _meshes: Array[Mesh] = []
var _shared := {}
var _tiles: Array[MultiMeshInstance3D] = []
var _table := ImageTexture.new()
var _content: Dictionary
var _plant: Dictionary
var _chunk: int
var _steep_detail: float


func build(pack: Pack, plant: Dictionary, own_material: ShaderMaterial) -> void:
	material = own_material
	_content = pack.content
	_plant = plant
	_scales = pack.floats(plant.table.scales)
	_kept = pack.floats(plant.table.kept)
	_levels = pack.bytes(plant.table.levels).to_int32_array()
	_chunk = _content.chunk
	_steep_detail = _content.steep_detail
	for level: Dictionary in plant.levels:
		_meshes.append(pack.mesh(level))
	_table.set_image(Image.create_empty(1024, MOST_TILES >> 10, false, Image.FORMAT_RGBAF))
	material.set_shader_parameter("grass_tiles", _table)
	material.set_shader_parameter("grass_roots", ImageTexture.create_from_image(pack.image(plant.roots, Image.FORMAT_RGBAF)))
	for uniform: String in plant.uniforms:
		material.set_shader_parameter("grass_" + uniform, plant.uniforms[uniform])
	_start(pack)


## `eye` and `backward` have Z up. `focal` is the pixels that a metre covers, at one metre's distance.
## `breadth` is half the diagonal of an orthographic view in metres, and 0 for one with perspective.
func choose(eye: Vector3, backward: Vector3, focal: float, breadth: float) -> void:
	var spare: float = _plant.spare
	for number in _rows.size() >> 3:
		var extents := _vector(8 * number + 4)
		var apart := (_vector(8 * number) - eye).abs()
		var pixels := focal
		var steepness := backward.z
		if breadth == 0.0:
			var metres := maxf((apart - extents).max(Vector3.ZERO).length(), 0.001)
			pixels /= metres
			steepness = minf((apart.z + extents.z) / metres, 1.0)
		var kept := _kept[_row(pixels * (1.0 + _steep_detail * steepness * steepness))]
		var blades := _rows[8 * number + 7]
		var wanted := ceilf(minf(blades * kept + minf(sqrt(blades * kept), spare), blades))
		var key := Vector2i(_levels[_row(pixels)], ceili(wanted * _repeats(extents) / _chunk))
		if not _shared.has(key):
			_shared[key] = Pack.copies(_meshes[key.x], key.y) if key.y else null
		if _tiles[number].multimesh != _shared[key]:
			# Generous, since the box stays until the tile takes another mesh.
			var margin: float = _plant.reach + 1.5 * _plant.width / maxf(kept, _content.least_kept)
			var half := (Y_UP * extents).abs() + Vector3.ONE * margin
			_tiles[number].multimesh = _shared[key]
			_tiles[number].custom_aabb = AABB(-half, 2.0 * half)


func _start(pack: Pack) -> void:
	_lay(pack.floats(_plant.tiles))


# What the shader places a tile's roots by, and its first chunk.
func _anchor(number: int) -> PackedFloat32Array:
	return _rows.slice(8 * number, 8 * number + 4)


# How many times a tile holds its blades.
func _repeats(_extents: Vector3) -> float:
	return 1.0


func _lay(rows: PackedFloat32Array) -> void:
	_rows = rows.slice(0, 8 * MOST_TILES)
	while _tiles.size() < _rows.size() >> 3:
		var tile := MultiMeshInstance3D.new()
		# The shader reads the tile's number from this stretch.
		tile.basis = Basis.from_scale(Vector3(1.0 + _tiles.size() / 65536.0, 1, 1))
		tile.material_override = material
		tile.gi_mode = GeometryInstance3D.GI_MODE_DISABLED
		tile.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
		if not _content.view.cast_shadows:
			tile.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
		_tiles.append(tile)
		add_child(tile)
	var table := PackedFloat32Array()
	for number in _tiles.size():
		_tiles[number].multimesh = null
		if number < _rows.size() >> 3:
			table.append_array(_anchor(number))
			_tiles[number].position = Y_UP * _vector(8 * number)
	table.resize(4 * MOST_TILES)
	_table.update(Image.create_from_data(1024, MOST_TILES >> 10, false, Image.FORMAT_RGBAF, table.to_byte_array()))


func _row(pixels: float) -> int:
	return mini(_scales.bsearch(pixels), _scales.size() - 1)


func _vector(at: int) -> Vector3:
	return Vector3(_rows[at], _rows[at + 1], _rows[at + 2])
