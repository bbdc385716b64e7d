# SPDX-License-Identifier: MIT
@tool
extends "grass_tiles.gd"
## An open world's tiles: square blocks of repeat tiles, which are the larger the further from the eye.

var _pyramid: Array[PackedFloat32Array] = []  # Least and greatest height, and stretch: of each page, each four, and so on.
var _grid: Array  # The first page's corner, a page's side, and the pages across.
var _side: float
var _blades: float
var _laid_for := [Vector3.INF, Vector3.ZERO, 0.0, 0.0]


func choose(eye: Vector3, backward: Vector3, focal: float, breadth: float) -> void:
	var has_turned: bool = breadth > 0.0 and backward != _laid_for[1]
	if eye.distance_to(_laid_for[0]) > _side or has_turned or [focal, breadth] != _laid_for.slice(2):
		_laid_for = [eye, backward, focal, breadth]
		_lay(_blocks(eye, backward, focal, breadth))
	super(eye, backward, focal, breadth)


func _start(pack: Pack) -> void:
	for level: Dictionary in _content.terrain.pyramid:
		_pyramid.append(pack.floats(level))
	_grid = _content.settings.terrain_grid
	_side = _content.settings.patch_side[0]
	_blades = pack.floats(_plant.tiles)[7] / _content.terrain.most_stretch


func _anchor(number: int) -> PackedFloat32Array:
	var reach := _rows[8 * number + 4]
	return PackedFloat32Array([_rows[8 * number] - reach, _rows[8 * number + 1] - reach, 2.0 * reach, 0.0])


func _repeats(extents: Vector3) -> float:
	return (2.0 * extents.x / _side) ** 2


# They serve any eye within a cell's side of this one.
func _blocks(eye: Vector3, backward: Vector3, focal: float, breadth: float) -> PackedFloat32Array:
	var rows := PackedFloat32Array()
	var cells: Array[Vector2i] = [Vector2i.ZERO]
	var page: float = _grid[2]
	var size: float = page * _grid[3]
	var level := _pyramid.size() - 1
	var nearness: float = _content.terrain.block_distance
	while cells:
		var finer: Array[Vector2i] = []
		var heights := _pyramid[maxi(level, 0)]
		var across := int(_grid[3]) >> maxi(level, 0)
		var shift := maxi(-level, 0)
		for cell in cells:
			var at := 3 * ((cell.y >> shift) * across + (cell.x >> shift))
			if heights[at] > heights[at + 1]:
				continue
			var extents := Vector3(size, size, heights[at + 1] - heights[at]) / 2.0
			var origin := Vector3(_grid[0] + cell.x * size, _grid[1] + cell.y * size, heights[at]) + extents
			var apart := (origin - eye).abs()
			var metres := maxf((apart - extents).max(Vector3.ZERO).length() - _side, 0.001)
			var pixels := focal / metres
			var steepness := minf((apart.z + extents.z + _side) / metres, 1.0)
			if breadth > 0.0:
				if (origin - eye).slide(backward).length() > breadth + extents.length() + _side:
					continue
				pixels = focal
				steepness = backward.z
				metres = _content.terrain.block_pixels * nearness / focal
			if _kept[_row(pixels * (1.0 + _steep_detail * steepness * steepness))] == 0.0:
				continue
			if size > _side and size * nearness > metres:
				finer.append_array([2 * cell, 2 * cell + Vector2i(1, 0), 2 * cell + Vector2i(0, 1), 2 * cell + Vector2i.ONE])
			else:
				rows.append_array([origin.x, origin.y, origin.z, 0.0, extents.x, extents.y, extents.z, _blades * heights[at + 2]])
		cells = finer
		size /= 2.0
		level -= 1
	return rows
