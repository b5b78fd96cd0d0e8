"""GNU make, as far as it leads to `docker build`. Every target counts as out of date."""
