"""Speed, memory and quality measurements; each runs as `python -m benchmarks.NAME`."""
