"""The layers of the grid, in the order that `build` makes them."""
