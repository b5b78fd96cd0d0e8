"""Models of the programs that feed package names or change what apt sees."""
