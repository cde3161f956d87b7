"""The cards, by subject. Each module lists its definitions under `DEFINITIONS`."""
