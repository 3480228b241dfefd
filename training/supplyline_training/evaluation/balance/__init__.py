"""Balance testing: the verdict, sweeps and searches over a scenario's values, and what explains them."""
