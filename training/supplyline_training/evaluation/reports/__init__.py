"""Self-contained HTML reports: a base page, plots, and links to replays."""
