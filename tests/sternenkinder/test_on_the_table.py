"""Battles that only the campaign will have, fought on a match's table and put into words."""

from dataclasses import replace

from starledger._core import Chance
from starledger.domain.games.sternenkinder import DISTANT_WAR
from starledger.domain.games.sternenkinder.battle import Staff, begin_battle, fight_round
from starledger.domain.games.sternenkinder.forces import Force, Unit, skirmish
from starledger.domain.games.sternenkinder.units.blueprints import blueprint
from starledger.domain.games.sternenkinder.units.ships import FLEETS
from starledger.domain.kernel import Outcome
from starledger.domain.kernel.run import Rules, Run
from starledger.domain.kernel.views import view_facts
from tests.sternenkinder.colonies import Colony, bombardment, planet_of
from tests.support.matches import NAMES

CARDS = {"repulsion_field": True, "sanktis": True, "xolotwa": True, "living_energy": True, "storm_prison": True}
MINELAYER = blueprint("advanced-corvette", ["torpedo"], ["mines"])
KOSME = Force.of("space", FLEETS["kosme-fleet"])
RAIDERS = Force(
    [*Force.of("space", {"hegemony": 1, "pirate-frigate": 4, "efrelionids": 1}).units, *[Unit(MINELAYER)] * 2]
)
COLONY = Colony(2, Force.of("ground", {"tank": 1, "fortress": 1}), buildings=1)
ENGAGEMENTS = [
    skirmish("space", KOSME, replace(RAIDERS, cards=CARDS), "black-hole"),
    skirmish("space", Force.of("space", {"kosme-cruiser": 2, "outpost": 1}), RAIDERS, quick=True),
    skirmish(
        "ground",
        replace(Force.of("ground", {"air-force": 2, "crystal-tank": 2}), cards=CARDS),
        Force.of("ground", {"tank": 1, "fortress": 1, "militia": 4}),
    ),
    bombardment(Force.of("space", {"invictus": 3, "daemmerstern": 2}), planet_of(COLONY)),
]


def fought(engagement, seed):
    """Half of the orders are the doctrine's, and half are random."""

    async def begin(table, options):
        begin_battle(table, engagement, ["consulted", "consulted"])
        return "battle"

    async def battle(table, options):
        return Outcome([0, 0], [], "over") if await fight_round(table, engagement, Staff([0, 1])) else "battle"

    game, chance = replace(DISTANT_WAR, stages={"begin": begin, "battle": battle}), Chance(str(seed).encode())
    run, luck = Run(Rules(game, game.options(), 2, chance)), chance.stream("orders", 0)
    while not run.outcome:
        (prompt,) = run.prompts.values()
        assert game.word_prompt(prompt.kind, prompt.args).rstrip(".").count("?") == 1
        orders = list(prompt.options)[:-2]
        run.answer(prompt.key, [orders[luck.below(len(orders)) * luck.below(2)]])
    return [fact for fact in view_facts(run.take_facts(), None) if fact["fact"] == "noted"]


def test_every_order_and_event_of_a_campaigns_battles_has_its_words():
    notes = [note for engagement in ENGAGEMENTS for seed in range(4) for note in fought(engagement, seed)]
    lines = [DISTANT_WAR.word_fact(note, NAMES) for note in notes]
    assert not [line for line in lines if any(word in line for word in ("None", "False", "{", "  "))]
    rare = {"boarded", "repelled", "captured", "hacked", "mined", "swept", "pushed", "docked", "annihilated", "card"}
    assert rare <= {note["key"] for note in notes}
