"""Benchmarks beside the fastest peers. Each runs as `python -m benchmarks.NAME DATA`."""
