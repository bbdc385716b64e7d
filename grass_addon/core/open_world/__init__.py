"""The heightfield of an open world, and how it is baked."""
