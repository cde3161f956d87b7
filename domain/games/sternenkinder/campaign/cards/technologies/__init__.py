"""The 58 technologies, by field (SKC-53)."""
