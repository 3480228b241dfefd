"""What the ground allows, and the routes over it."""
