"""The campaign in English."""
