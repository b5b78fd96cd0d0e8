"""An apt or dpkg command, from its words to its result."""
