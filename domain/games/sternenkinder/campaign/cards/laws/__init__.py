"""The 31 laws, by subject."""
