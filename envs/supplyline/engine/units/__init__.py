"""Units on the board: their stacks, condition, missions and relations, and the land that they take."""
