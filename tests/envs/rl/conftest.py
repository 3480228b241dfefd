import matplotlib

# No test may open a window, even where there is a screen.
matplotlib.use("agg")
