class BuildError(Exception):
    """A source file or a patch is missing or wrong."""
