"""The environments: PettingZoo for one game, and a batch for many."""
