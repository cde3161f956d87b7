"""Tells players when it is their turn."""
