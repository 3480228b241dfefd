"""Movement rules: each decides who steps where in one tick, and who attacks instead."""
