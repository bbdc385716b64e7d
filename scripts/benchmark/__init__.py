"""The jobs of scripts/bench.py, and their baselines."""
