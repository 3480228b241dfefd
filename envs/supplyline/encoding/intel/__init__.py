"""What a side makes of the board, from what it knows."""
