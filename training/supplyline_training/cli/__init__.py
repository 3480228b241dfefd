"""The `supplyline` command."""

from .app import main

__all__ = ["main"]
