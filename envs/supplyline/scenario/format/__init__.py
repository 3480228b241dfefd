"""The TOML format: reading it, overriding it and checking it."""
