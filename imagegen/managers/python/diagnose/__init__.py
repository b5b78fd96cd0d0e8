"""Why an install fails, what fixes it, and what is wrong with one that passes."""
