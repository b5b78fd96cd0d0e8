"""From a script's text to a tree."""
