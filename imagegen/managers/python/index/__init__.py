"""Reading Python indexes: their pages, and what a wheel or an sdist says of itself."""
