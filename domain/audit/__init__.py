"""Exports, signatures, and checking a match with no server (docs/export.md)."""
