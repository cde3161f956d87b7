"""The bot's judgement, in VP unless a comment says otherwise. Tuned in matches against itself."""

# A hand card as money.
CARD = 0.85
# With fewer rounds left than this, cards and goods lose their worth, since they may never be used.
SPENDING_ROUNDS = 4.2
# The VP that a seat takes from the pool in a round.
CHIPS_PER_ROUND = 1.7
# The share of its worth that a card keeps when drawn over the hand limit.
OVER_LIMIT = 0.2
# Cards beyond this many are free to spend, since the hand limit would soon take them.
CROWDED_HAND = 8
# A hand card worth less than this is given up for a VP.
CASH_IN_BELOW = 0.5

# The share of its profit that a card has while it is still in the hand.
UNPLACED = 0.3
# What remains of that for each point of military, or each card, that is missing to place it.
PER_MISSING_MILITARY = 0.5
PER_MISSING_CARD = 0.85
# The profit, in cards, below which the bot passes.
LEAST_PROFIT = 0.7

# The shares of its sale price, and of what the consume powers would give, that a waiting good is worth.
UNSOLD = 0.3
UNCONSUMED = 0.2
# The share of its sale price that the good of a new windfall world adds to that world.
WINDFALL = 0.45

# What one point of a power brings in each round that is left.
POWER_INCOME = {
    ("explore", "look"): 0.04,
    ("explore", "keep"): 0.24,
    ("develop", "draw_first"): 0.25,
    ("develop", "cheaper"): 0.2,
    ("develop", "draw_after"): 0.24,
    ("settle", "cheaper"): 0.38,
    ("settle", "draw_after"): 0.27,
}
MILITARY_INCOME = 0.13
# No world has a higher defence.
USEFUL_MILITARY = 7
# For a discount or military that works on only some worlds.
NARROW_INCOME = 0.04
# For a power that places worlds in another way.
OTHER_WAY_INCOME = 0.14
# A cost-6 development scores for cards placed later too.
BONUS_INCOME = 0.35
# How often in a round a seat sells its best good, and how often it produces and consumes.
SALES_PER_ROUND = 0.17
CYCLES_PER_ROUND = 0.43
# Added to such a cycle for each good and each consume power, since later cards may pair with them.
GOOD_PROMISE = 0.35
POWER_PROMISE = 0.15

# For each card seen and not kept in Explore, with nothing in hand worth placing.
CHOICE = 0.1
# How likely a rival's action card is to select a given phase.
RIVAL_SELECTS = 0.2
# What a rival makes of a Develop or Settle phase with at least so many cards in hand.
RIVAL_PLACEMENT = 1.75
AMPLE_HAND = 5
# How much the average rival's gain from a phase counts against selecting it.
ENVY = 0.7
