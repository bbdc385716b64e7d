"""Reads and validates .glb files, independently of the writer."""

import json
import shutil
import struct
import subprocess
from pathlib import Path

import numpy as np
import scenes


class Glb:
    def __init__(self, path):
        scenes.require(shutil.which("node"), "node")
        script = Path(__file__).parent / "export" / "validate.js"
        self.issues = json.loads(subprocess.check_output(["node", script, path]))["issues"]
        data = path.read_bytes()
        (length,) = struct.unpack_from("<I", data, 12)
        self.json, self.binary = json.loads(data[20 : 20 + length]), data[28 + length :]

    @property
    def complaints(self):
        """Errors and warnings."""
        return [each for each in self.issues["messages"] if each["severity"] <= 1]

    @property
    def primitives(self):
        return [each for mesh in self.json["meshes"] for each in mesh["primitives"]]

    def array(self, index):
        accessor = self.json["accessors"][index]
        start = self.json["bufferViews"][accessor["bufferView"]].get("byteOffset", 0)
        kind = {5123: "u2", 5125: "u4", 5126: "f4"}[accessor["componentType"]]
        width = 1 if accessor["type"] == "SCALAR" else int(accessor["type"][3])
        return np.frombuffer(self.binary, kind, accessor["count"] * width, start).reshape(-1, width)
