"""The live preview: the draw handler, and what it keeps on the GPU."""
