"""Each kind of map, as a board and its layers."""
