"""The things in a game, as users are handed them."""
