"""The `search` agent: Monte Carlo rollouts in determinizations of its own view."""
