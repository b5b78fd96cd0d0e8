"""Models of apt, dpkg and their helpers, over the files and packages of a machine."""
