"""Ruin: the old seat of Tor, its war bands and its Warden."""

from collections.abc import Iterator

from starledger.domain.games.sternenkinder.campaign.cards.planets import rewards
from starledger.domain.games.sternenkinder.campaign.cards.planets import terms as t
from starledger.domain.games.sternenkinder.campaign.cards.planets.chains import Event, chain
from starledger.domain.games.sternenkinder.campaign.cards.planets.options import Option, complete, is_still_owned
from starledger.domain.games.sternenkinder.campaign.cards.planets.progress import (
    bump,
    bumps,
    done,
    get,
    only_if,
    put,
    sets,
)
from starledger.domain.games.sternenkinder.campaign.cards.special.favour import change_favour, favour
from starledger.domain.games.sternenkinder.campaign.core.actions import ANY_STEP, Action
from starledger.domain.games.sternenkinder.campaign.core.asks import Ask, One, Some
from starledger.domain.games.sternenkinder.campaign.core.cards import Effect, Part, Use
from starledger.domain.games.sternenkinder.campaign.core.goods import M, R
from starledger.domain.games.sternenkinder.campaign.points import AMOK_PROOF, COST, GAINED, LIMIT, PHASE_END, VOTES
from starledger.domain.games.sternenkinder.campaign.rules.black_market import give_black_market
from starledger.domain.games.sternenkinder.campaign.rules.cabinet import KOSME_SHIPS, KOSME_STAYS, place_kosme_ship
from starledger.domain.games.sternenkinder.campaign.rules.crises import KOSME_ALLY
from starledger.domain.games.sternenkinder.campaign.rules.victory import SUSPENDED
from starledger.domain.games.sternenkinder.campaign.rules.voting import MOTIONS
from starledger.domain.games.sternenkinder.campaign.state import accounts, fights, holdings, planets, routes, units
from starledger.domain.games.sternenkinder.campaign.state.heaven import HEAVEN_PROVOKED_BY, lower_heaven
from starledger.domain.games.sternenkinder.scenarios import SCENARIOS
from starledger.domain.games.sternenkinder.units.ships import SHIPS

TOR, LEVERAGE, DRONES = "tor", "reinmetall-leverage", "war-drones"
# The tags of the fights: the two attacks on the colony, and the raids that can come before them.
BANDS, WARDEN, HEADQUARTERS, LAIR = "bands", "warden", "headquarters", "3b3"


def _has_tor(use: Use) -> bool:
    return holdings.holds(use.g, use.seat, TOR)


def _hush_up(use: Use) -> None:
    lower_heaven(use.g)


def _gain_leverage(use: Use) -> None:
    if not holdings.holders(use.g, LEVERAGE):
        give_black_market(use.g, use.seat, LEVERAGE)
        if holdings.holds(use.g, use.seat, LEVERAGE):
            return
    accounts.gain(use, {M: 10})


def _for_a_relic(id: str, label: str, effect: Effect, *asks: Ask) -> Action:
    def pay_and_act(use: Use) -> None:
        bump(use, "relics", -SHIPS[use["design"]].hull if use.get("design") else -1)
        effect(use)

    return Action(id, label, pay_and_act, asks, ANY_STEP, lambda use: get(use, "relics"))


def _sway(use: Use) -> None:
    put(use, "swayed", [*get(use, "swayed", ()), use["law"]])


def _kosme_ships(use: Use) -> list[str]:
    return (
        [] if SUSPENDED.holds(use.g, use.seat) else [it for it in KOSME_SHIPS if SHIPS[it].hull <= get(use, "relics")]
    )


def _threatens(attack: str) -> Effect:
    return lambda use: put(use, attack, use.g.round + 1)


def _attack(use: Use, tag: str, raid: str, scenario: str) -> None:
    """A raid that is ordered for this round is fought first, and calls this again."""
    is_raiding = any((it["at"], it["tag"]) == (use.at, raid) for it in use.g.get(fights.STAGED))
    if is_still_owned(use) and 0 < get(use, tag) <= use.g.round and not is_raiding:
        helped = tag == BANDS and done(use, "1b1") and not get(use, "sealed")
        rules = {"waves": [*SCENARIOS[scenario].rules["waves"], DRONES]} if helped else None
        fights.stage_fight(use, "ground", use.at, scenario=scenario, rules=rules, defending=True, tag=tag)


def _siege(tag: str, raid: str, scenario: str, *won: Effect) -> list[Part]:
    def attack(use: Use) -> None:
        _attack(use, tag, raid, scenario)

    return [
        PHASE_END.then(attack, phase="economy"),
        *only_if(
            is_still_owned,
            fights.FOUGHT.then(attack, tag=raid),
            fights.FOUGHT.then(sets(tag, 0), *won, tag=tag, won=True),
            fights.FOUGHT.then(lambda use: planets.destroy_colony(use.g, use.at), tag=tag, lost=True),
        ),
    ]


def _storm_headquarters(use: Use) -> None:
    fights.stage_fight(use, "ground", use.at, enemies={DRONES: 2, "fortress": 1}, tag=HEADQUARTERS)


def _hold_out(use: Use) -> None:
    put(use, "held-out")
    if done(use, "1b1"):
        complete(use, "2b2")
    if done(use, "1c1") and t.buildings(use, "fortress"):
        complete(use, "2c2")


def _stand_down(attack: str) -> list[Effect]:
    return [sets(attack, 0), lambda use: rewards.call_off(use, attack)]


def _joined(use: Use) -> list[str]:
    return [use.at, *t.linked(use)]


def _muster_drones(use: Use) -> None:
    system = get(use, "destination")
    units.place_fleet(use.g, use.seat, system if system in _joined(use) else use.at, {DRONES: 2})


def _on_the_routes(use: Use) -> list[str]:
    reached = routes.reached(use.g, use.seat)
    return [system for system in planets.planets(use.g, use.seat) if system in reached]


def _drones(use: Use) -> Iterator[str]:
    return (it["id"] for it in units.army(use.g, use["system"], use.seat) if t.kind_of(it["design"]) == DRONES)


def _rebuild(use: Use) -> None:
    """The level comes first, since it brings the hub's slot."""
    planets.change_level(use.g, use.at, int(t.level(use) < planets.TOP_LEVEL))
    rewards.builds_one("hub")(use)


SHIP_DRONES = Action(
    "ruin-ship-drones",
    "Send war drones along your routes",
    lambda use: units.move_units(use.g, use["units"], use["system"], use["destination"]),
    [
        One("system", "From which planet?", _on_the_routes),
        Some("units", "Which drones?", _drones),
        One("destination", "To which planet?", lambda use: (it for it in _on_the_routes(use) if it != use["system"])),
    ],
    once="round",
    per="destination",
)

DEFINITIONS = chain(
    "ruin",
    Event(
        "The great shame returns",
        "Rückkehr der größten Schande",
        "If you have Tor, the challenge to Heaven rises by 1 in each end phase, and path A is open to you.",
        rewards.waiting_buildings(),
        only_if(lambda use: _has_tor(use) and not done(use, "3a3"), t.each_end(rewards.provokes)),
        Option(
            "a1",
            "Silence the witnesses",
            "Have Tor, and win the Distant War card Quell the uprising with your army here. Gain its reward and 1 "
            "favour. The challenge to Heaven falls by 1.",
            needs=t.both(_has_tor, t.army),
            fight={"scenario": "quell-the-uprising"},
            gets=[_hush_up, rewards.pleases(TOR)],
        ),
        Option(
            "b1",
            "Begin excavations",
            "Yield 4 research from buildings here. Gain 2 relics. A relic buys 2 votes on one proposal, or 3 money "
            "and 3 research. One for each point of hull calls a Kosme ship to a planet of yours until the end of the "
            "next round.",
            needs=t.produces(R, 4, by_buildings=True),
            does=bumps("relics", 2),
            lasts=[
                _for_a_relic(
                    "ruin-votes",
                    "Spend a relic for 2 votes",
                    _sway,
                    One("law", "On which proposal?", lambda use: dict.fromkeys(it["law"] for it in use.g.get(MOTIONS))),
                ),
                _for_a_relic(
                    "ruin-sell", "Spend a relic for 3 money and 3 research", accounts.gains(money=3, research=3)
                ),
                _for_a_relic(
                    "ruin-kosme",
                    "Spend relics on a Kosme ship",
                    lambda use: place_kosme_ship(use.g, use.seat, use["system"], use["design"]),
                    One("design", "Which ship? It costs a relic for each point of hull.", _kosme_ships),
                    One("system", "To which planet?", lambda use: planets.planets(use.g, use.seat)),
                ),
                VOTES.add(lambda use: 2 * get(use, "swayed", []).count(use["law"])),
                PHASE_END.then(sets("swayed", []), phase="politics"),
            ],
        ),
        Option(
            "c1",
            "Explore the empty palaces",
            "Win the Distant War card Combat patrol with your army here. Gain its reward and the black-market card "
            "Reinmetall leverage, or 10 money if that is taken.",
            needs=t.army,
            fight={"scenario": "combat-patrol"},
            gets=_gain_leverage,
        ),
    ),
    Event(
        "The war bands attack",
        "Großangriff der Kriegsbanden",
        "In the next round's battle phase, your army, militia and defences here must fight the Distant War card Hold "
        "the line. A win gives its reward. A defeat destroys the colony.",
        GAINED.then(_threatens(BANDS)),
        only_if(
            is_still_owned,
            fights.FOUGHT.then(sets("sealed"), rewards.builds_one("fortress"), tag=HEADQUARTERS, won=True),
        ),
        _siege(BANDS, HEADQUARTERS, "hold-the-line", _hold_out),
        COST.times(
            1,
            2,
            item="building",
            kind="fortress",
            here=True,
            when=lambda use: done(use, "1c1") and not done(use, "2c2"),
        ),
        Option(
            "a2",
            "Identify yourself to the Warden",
            "Spend 2 favour with Tor. The attack does not come, and the challenge to Heaven falls by 1.",
            needs=lambda use: favour(use.g, use.seat, TOR) >= 2,
            gets=_hush_up,
            does=[lambda use: change_favour(use, TOR, -2), *_stand_down(BANDS)],
        ),
        Option(
            "b2",
            "Storm Tor's old headquarters",
            "Before the attack, your army here may fight 2 war drones and a fortress, once. A win gives you a "
            "fortress. After B1 and without that win, a war drone joins the attackers after each round. Survive the "
            "attack to gain 2 relics.",
            needs=lambda use: get(use, BANDS) and t.army(use),
            begins=_storm_headquarters,
            does=bumps("relics", 2),
        ),
        Option(
            "c2",
            "Turn the palaces into forts",
            "Have a fortress here, which costs half, and survive the attack. In each end phase, gain an infantry and "
            "a heavy infantry here.",
            needs=t.both(lambda use: get(use, "held-out"), t.has("fortress")),
            lasts=[t.each_end(rewards.places("infantry"), rewards.places("heavy-infantry"))],
        ),
    ),
    Event(
        "From shame to pride",
        "Aus Schande wird Stolz",
        "After B2, the Warden attacks in the next round's battle phase, with the Distant War card Decisive battle. A "
        "win gives its reward and that of B3. A defeat destroys the colony.",
        GAINED.then(_threatens(WARDEN), when=lambda use: done(use, "2b2")),
        _siege(WARDEN, LAIR, "decisive-battle", lambda use: complete(use, LAIR)),
        Option(
            "a3",
            "Unite the Wardens",
            "Have Hypercommunication, and connect Ruin to your home world. The first card's rule ends. In each end "
            "phase, gain 2 war drones here or on a connected planet that you name. Your war drones can be sent along "
            "routes to any connected planet. Gain 2 favour with Tor and the Amok code, which never strikes you.",
            needs=t.both(t.knows("hypercommunication"), lambda use: use.at in routes.connected(use.g, use.seat)),
            gets=[rewards.pleases(TOR, 2), lambda use: give_black_market(use.g, use.seat, "amok-code")],
            lasts=[
                t.each_end(_muster_drones),
                t.setting(
                    "ruin-muster",
                    "Set where the new war drones appear",
                    One("destination", "On which planet?", _joined),
                ),
            ],
            keeps=[SHIP_DRONES, AMOK_PROOF.give()],
        ),
        Option(
            "b3",
            "Destroy the Warden",
            "Before its attack, your army here defeats a fortress, an advanced missile base and 4 war drones, which 2 "
            "more join after each round. The attack does not come, and you gain 2 relics. Until you raise the "
            "challenge to Heaven, you have a vote for each player, the Kosme ships that you call stay, and the Kosme "
            "fleet spares you: you win if it eliminates all others.",
            needs=lambda use: get(use, WARDEN) and t.army(use),
            fight={
                "enemies": {"fortress": 1, "advanced-missile-base": 1, DRONES: 4},
                "rules": {"waves": [DRONES, DRONES]},
            },
            does=[*_stand_down(WARDEN), bumps("relics", 2)],
            keeps=[
                VOTES.add(lambda use: len(use.g.seats)),
                KOSME_ALLY.give(),
                KOSME_STAYS.give(),
                HEAVEN_PROVOKED_BY.then(lambda use: holdings.take_card(use.g, use.seat, use.card)),
            ],
        ),
        Option(
            "c3",
            "Rebuild Ruin",
            "Have level 3 here. Gain a level, and a hub that does not count against your limit.",
            needs=lambda use: t.level(use) >= 3,
            does=_rebuild,
            lasts=[
                LIMIT.add(
                    1, what="hubs", when=lambda use: any(it["kind"] == "hub" for it in planets.in_slots(use.g, use.at))
                )
            ],
        ),
    ),
    shown=lambda use: {
        name: value
        for name, value in (("relics", get(use, "relics")), ("attack in round", get(use, BANDS) or get(use, WARDEN)))
        if value
    },
)
