"""pip and uv: interpreters, indexes, resolvers, and the programs that use them."""
