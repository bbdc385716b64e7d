"""The add-on's version. blender_manifest.toml repeats it."""

VERSION = "0.2.0"
