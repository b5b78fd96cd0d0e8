"""From a command line, its variables and its settings files to a request."""
