"""Seeded apt commands, answered by the model and by real apt-get. Run with `python -m`."""
