"""A training run on disk: starting it, saving it and taking it up again."""
