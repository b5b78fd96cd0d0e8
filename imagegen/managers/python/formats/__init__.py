"""The files and names of Python packaging. Nothing here does I/O."""
