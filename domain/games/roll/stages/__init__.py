"""The stages of a match: set-up, and the steps of a round."""
