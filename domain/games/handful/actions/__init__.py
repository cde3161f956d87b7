"""The actions of a turn, and the texts of the cards that are played in one."""
