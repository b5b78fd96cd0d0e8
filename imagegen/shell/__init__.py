"""A model of dash and bash that runs a step against an image state, never on the host."""
