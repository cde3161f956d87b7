"""Where events and read models are kept."""
