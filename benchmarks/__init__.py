"""Times `imagegen check` beside real apt-get. Run with `python -m benchmarks`."""
