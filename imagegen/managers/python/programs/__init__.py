"""The models of python, pip and uv."""
