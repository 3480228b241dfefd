"""Playing the games that the learner learns from."""
