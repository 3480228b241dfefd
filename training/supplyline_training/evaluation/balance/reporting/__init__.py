"""A study in words, tables, plots and JSON."""
