"""The home front. An order is checked and paid for as it is given, and takes effect as the turn ends."""
