"""`imagegen doctor`: asking each real service for one small thing, and comparing it with the table."""
