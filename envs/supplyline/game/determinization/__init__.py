"""Whole games made up from one side's view, in which a search tries its plans."""
