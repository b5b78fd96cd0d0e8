"""One file a command: options in, report out."""
