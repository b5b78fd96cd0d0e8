"""Following GitHub workflows to the builds that they start."""
