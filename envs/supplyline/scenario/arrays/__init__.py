"""A scenario as the engine's arrays."""
