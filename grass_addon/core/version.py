"""The add-on's version. blender_manifest.toml repeats it."""

VERSION = "0.3.0"
