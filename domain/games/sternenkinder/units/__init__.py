"""Everything that can stand in a battle, read from the data files."""
