"""Battles, and what they do to strength and morale."""
