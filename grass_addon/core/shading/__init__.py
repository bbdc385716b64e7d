"""Shader text, uniforms and light."""
