"""Choosing versions as pip and uv do."""
