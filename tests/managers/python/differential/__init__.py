"""Seeded commands on generated indexes, run by the check and by real pip and uv."""
