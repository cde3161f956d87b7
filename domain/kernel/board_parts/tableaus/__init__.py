"""For a game of phases and tableaus: the track of a round, and the head of each empire."""
