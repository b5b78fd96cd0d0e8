"""The files and programs that packages bring, and take away."""
