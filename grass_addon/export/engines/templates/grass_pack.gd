# SPDX-License-Identifier: MIT
@tool
extends RefCounted
## Reads a field's data: JSON that points at the arrays behind it.

var content: Dictionary
var _bytes: PackedByteArray
var _start: int


func _init(data: Resource) -> void:
	var packed: PackedByteArray = data.get_meta("pack")
	_bytes = packed.decompress_dynamic(-1, FileAccess.COMPRESSION_DEFLATE)
	_start = 4 + _bytes.decode_u32(0)
	content = JSON.parse_string(_bytes.slice(4, _start).get_string_from_utf8())


func bytes(array: Dictionary) -> PackedByteArray:
	return _bytes.slice(_start + int(array.at), _start + int(array.at) + int(array.bytes))


func floats(array: Dictionary) -> PackedFloat32Array:
	return bytes(array).to_float32_array()


func image(array: Dictionary, format := Image.FORMAT_RGBA8) -> Image:
	return Image.create_from_data(array.shape[1], array.shape[0], false, format, bytes(array))


func mesh(parts: Dictionary) -> ArrayMesh:
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = _vectors(parts.position, TYPE_PACKED_VECTOR3_ARRAY)
	arrays[Mesh.ARRAY_NORMAL] = _vectors(parts.normal, TYPE_PACKED_VECTOR3_ARRAY)
	arrays[Mesh.ARRAY_TEX_UV] = _vectors(parts.uv, TYPE_PACKED_VECTOR2_ARRAY)
	arrays[Mesh.ARRAY_TEX_UV2] = _vectors(parts.uv2, TYPE_PACKED_VECTOR2_ARRAY)
	arrays[Mesh.ARRAY_CUSTOM0] = floats(parts.extra)
	arrays[Mesh.ARRAY_INDEX] = bytes(parts.triangles).to_int32_array()
	var custom := Mesh.ARRAY_CUSTOM_RGBA_FLOAT << Mesh.ARRAY_FORMAT_CUSTOM0_SHIFT
	var result := ArrayMesh.new()
	result.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, [], {}, custom)
	return result


## So many copies of a mesh, all in one place. The shader tells them apart by their number.
static func copies(of: Mesh, count: int) -> MultiMesh:
	var result := MultiMesh.new()
	result.transform_format = MultiMesh.TRANSFORM_3D
	result.mesh = of
	result.instance_count = count
	for index in count:
		result.set_instance_transform(index, Transform3D.IDENTITY)
	return result


# Godot 4.4 has no direct way from bytes to vectors, but its serialized form is just a header.
func _vectors(array: Dictionary, type: int) -> Variant:
	return bytes_to_var(PackedInt32Array([type, array.shape[0]]).to_byte_array() + bytes(array))
