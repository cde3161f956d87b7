"""The effect system: the table as rules see it, hooks, cards, actions and submissions. It knows no card."""
