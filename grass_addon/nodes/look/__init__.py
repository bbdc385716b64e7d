"""The look as nodes. Each module restates the GLSL file of its name."""
