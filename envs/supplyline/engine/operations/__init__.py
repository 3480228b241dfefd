"""The missions beyond marching and digging in: reactions, sorties, strategic moves and work in place."""
