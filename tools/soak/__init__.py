"""Long random play with invariants checked. `python -m tools.soak --help` says how to run it."""
