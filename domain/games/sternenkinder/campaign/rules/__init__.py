"""The core rules. Each module lists under `RULES` the parts that are always in force."""
