"""The hook points that several rules share. One that a single rule asks stands beside that rule.

A `unit` or `building` is the record as it lies on the table; `design`, `card` and `system` are ids; `other` is a seat.
"""

from starledger.domain.games.sternenkinder.campaign.core.hooks import Figure, Gathered, Moment

# Prices. An order's details come too. `item` is the action's: technology, building, level, unit, part, government,
# policy, adviser, institution-action, vote, wonder and so on.
COST = Figure("cost", "action item resource *")
CAPACITY_COST = Figure("capacity-cost", "action item resource *")
# By how much one point of spare capacity lowers a price (SKC-26).
SPARE_WORTH = Figure("spare-worth")
# Gives a resource that makes up for a lack of `resource`, one for one.
PAY_WITH = Gathered("pay-with", "action item resource *")
# Forbids an order, with all its details.
BAN = Gathered("ban", "action item *")
# How many of `give` buy one of `take`; 0 if they cannot be traded.
TRADE_RATE = Figure("trade-rate", "give take")

# Income and upkeep. Capacities count as resources here.
PLANET_YIELD = Figure("planet-yield", "resource system")
BUILDING_YIELD = Figure("building-yield", "resource system kind level building")
ROUTE_YIELD = Figure("route-yield", "resource system")
BUILDING_UPKEEP = Figure("building-upkeep", "resource system kind level building")
UNIT_UPKEEP = Figure("unit-upkeep", "resource system design warship unit")
CARD_UPKEEP = Figure("card-upkeep", "resource card kind")
WAR_UPKEEP = Figure("war-upkeep", "other attacker counter")
# Give further lists of `Entry` (state/ledger.py).
INCOME_ENTRIES = Gathered("income-entries")
UPKEEP_ENTRIES = Gathered("upkeep-entries")
# The totals: a card's flat income or upkeep is added here.
INCOME = Figure("income", "resource")
UPKEEP = Figure("upkeep", "resource")

# `what` is state-size, slots, level, policies, advisers, hubs, network or law-hand. Slots and level have a system.
LIMIT = Figure("limit", "what system")
# `kind` is free, or one of the six of SKC-64.
POLITICAL_ACTIONS = Figure("political-actions", "kind")
# `law` is the one being voted on, if any.
VOTES = Figure("votes", "law")
VICTORY_POINTS = Figure("victory-points")
MOVEMENT = Figure("movement", "system design hull unit")
WATCH_LEVEL = Figure("watch-level", "system built")
# Damage from an event or a planet. `source` is the card.
HAZARD = Figure("hazard", "system source")
# Gives ids that the seat may now buy or use: hulls, parts, ground units, buildings, and permits named by a rule.
UNLOCKS = Gathered("unlocks")
# Gives the parts that this unit has, or counts as having, beyond its design's.
EXTRA_PARTS = Gathered("extra-parts", "system design hull unit")
# The seat's units may attack those of `other`.
HOSTILE = Gathered("hostile", "other")
# This unit has a diplomat's immunity.
IMMUNE = Gathered("immune", "unit")
AMOK_PROOF = Gathered("amok-proof")

# For one card alone (`fire_on`).
GAINED = Moment("gained")
LOST = Moment("lost")

# For all. `phase` is politics, economy, movement, battles or end.
SET_UP = Moment("set-up")
PHASE_START = Moment("phase-start", "phase")
PHASE_END = Moment("phase-end", "phase")
# The orders of a step are carried out: politics, answers, orders or encounters.
STEP_RESOLVED = Moment("step-resolved", "step")
# The end phase's own list, which follows the cards' effects at its start (SKC-122).
ROUND_CLOSES = Moment("round-closes")

# For the seat concerned.
INCOME_PAID = Moment("income-paid")
# Any order that was carried out, with its details and what was `paid`.
ORDERED = Moment("ordered", "action item paid *")
CARD_GAINED = Moment("card-gained", "card kind")
CARD_LOST = Moment("card-lost", "card kind")
BUILT = Moment("built", "system kind building")
COLONISED = Moment("colonised", "system")
LEVEL_CHANGED = Moment("level-changed", "system level before")
PLANET_LOST = Moment("planet-lost", "system")
CONQUERED = Moment("conquered", "system other")
CONNECTED = Moment("connected", "system")
REVEALED = Moment("revealed", "system tile units")
ENTERED = Moment("entered", "system units origin")
ANOMALY_STUDIED = Moment("anomaly-studied", "system card")
# `other` is the target, if there is one.
INSTITUTION_ACTED = Moment("institution-acted", "act illegal system other succeeded")
STOLE = Moment("stole", "other goods")
# These two come once for each side.
TREATY_MADE = Moment("treaty-made", "kind other")
WAR_BEGAN = Moment("war-began", "other attacker")
# For the proposer. `ballots` maps each seat to its votes, negative for no.
VOTED = Moment("voted", "law passed ballots")
UNIT_PLACED = Moment("unit-placed", "system design unit")
# For the owner. `by` is the seat that destroyed it, if any.
UNIT_DESTROYED = Moment("unit-destroyed", "system design unit by")
# Once for each player in it. `kind` is space, ground or distant-war; `other` may be NEUTRAL.
BATTLE_ENDED = Moment("battle-ended", "system kind other won attacker *")
BANKRUPT = Moment("bankrupt")
ELIMINATED = Moment("eliminated")
