"""Running a script's tree on a machine."""
