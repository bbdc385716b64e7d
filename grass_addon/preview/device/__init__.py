"""Programs, buffers and state on the GPU."""
