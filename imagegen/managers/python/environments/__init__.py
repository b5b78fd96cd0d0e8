"""The Pythons of an image, and the packages that each one sees."""
