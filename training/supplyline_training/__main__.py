"""`python -m supplyline_training` is the `supplyline` command."""

from .cli import main

main()
