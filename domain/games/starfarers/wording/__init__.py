"""All that is said to players in English."""
