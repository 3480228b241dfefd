"""Compiled code for the network. It has a folder to itself, since a folder's sources name its cache."""
