"""The `search` agent: Monte Carlo look-ahead on worlds guessed from its own view."""
