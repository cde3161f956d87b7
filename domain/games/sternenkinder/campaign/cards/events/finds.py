"""Finds in asteroids, nebulae and voids: goods, outposts, traders and news."""

from starledger.domain.games.sternenkinder.campaign.core.actions import ENCOUNTERS, Action, choice
from starledger.domain.games.sternenkinder.campaign.core.asks import Many, One, Some
from starledger.domain.games.sternenkinder.campaign.core.cards import Card, Effect, Use
from starledger.domain.games.sternenkinder.campaign.core.goods import C, F, Goods, M, R
from starledger.domain.games.sternenkinder.campaign.rules import black_market, events, exploration, underground
from starledger.domain.games.sternenkinder.campaign.rules.events import ASTEROIDS, NEBULA, VOID, event
from starledger.domain.games.sternenkinder.campaign.rules.laws import activate_law
from starledger.domain.games.sternenkinder.campaign.rules.outposts import found_outpost
from starledger.domain.games.sternenkinder.campaign.rules.paths import BARRED
from starledger.domain.games.sternenkinder.campaign.state import accounts, systems, units
from starledger.domain.games.sternenkinder.campaign.wording.terms import goods_text


def _windfall(id: str, german: str, deck: str, good: str) -> Card:
    def find(use: Use) -> None:
        accounts.gain(use, {good: systems.by_distance(use["system"], 2, 4, 6)})
        events.keep(use)

    text = f"Gain 2 {good} in the outer ring, 4 in the third ring, and 6 further in."
    return event(id, german, deck, text, find, copies=2, remote=True)


def _bargain(id: str, label: str, price: Goods, effect: Effect) -> Effect:
    """The card is kept if the price is paid, and discarded if not."""

    def accept(use: Use) -> None:
        effect(use)
        events.keep(use)

    action = choice(id, label, accept, steps=ENCOUNTERS, price=price, otherwise=events.discard)
    return lambda use: action.offer(use, system=use["system"])


def _outpost(id: str, german: str, deck: str, price: Goods, good: str) -> Card:
    label = f"Found an outpost at {{system}} that yields 2 {good}"
    text = (
        f"Pay {goods_text(price)} to keep this card and have an outpost here that yields 2 {good} a round. "
        "Whoever controls the system with a warship can take the outpost. If you do not pay, discard the card."
    )
    found = _bargain(f"found-{id}", label, price, lambda use: found_outpost(use, use["system"], {good: 2}))
    return event(id, german, deck, text, found, copies=2)


def _news(id: str, german: str, law: str, name: str) -> Card:
    def spread(use: Use) -> None:
        events.keep(use)
        activate_law(use.g, law)

    return event(id, german, VOID, f"The law {name} comes into force.", spread, remote=True)


def _kept_with(action: Action) -> Effect:
    def offer(use: Use) -> None:
        events.keep(use)
        action.offer(use, **events.details(use))

    return offer


def _twice_the_food(use: Use) -> int:
    food: int = use["food"]
    return 2 * food


_BARTER = choice(
    "barter",
    "Barter with the hermits",
    lambda use: accounts.gain(use, {good: use["resources"].count(good) for good in (M, R, C)}),
    Many("food", "How much food do you give, for 2 other resources each?", 1, 2),
    Some(
        "resources",
        "What do you take?",
        lambda use: [good for good in (M, R, C) for _ in range(_twice_the_food(use))],
        _twice_the_food,
        _twice_the_food,
    ),
    steps=ENCOUNTERS,
    price=lambda use: {F: use["food"]},
)


def _far_side(use: Use) -> list[str]:
    system, ships = systems.opposite(use["gate"]), units.among(use.g, use["gate"], use["units"])
    barred = any(BARRED.holds(use.g, use.seat, system=system, unit=ship) for ship in ships)
    return [system] if ships and not barred and systems.tile(use.g, system) != exploration.SUPERNOVA else []


_JUMP = choice(
    "secret-gate",
    "Go through the secret gate at {gate}",
    lambda use: exploration.enter(
        use.g, use.seat, [it["id"] for it in units.among(use.g, use["gate"], use["units"])], use["gate"], use["system"]
    ),
    One("system", "Where to?", _far_side),
    steps=ENCOUNTERS,
)


def _find_gate(use: Use) -> None:
    events.keep(use)
    _JUMP.offer(use, gate=use["system"], units=use["units"])


def _is_docked(use: Use) -> bool:
    return bool(use.at and units.fleet(use.g, use.at, use.seat))


def _sell_at_the_shop(use: Use) -> None:
    black_market.lose_black_market(use.g, use.seat, use["card"])
    accounts.gain(use, {use["resource"]: 5})


DEFINITIONS = [
    _windfall("ice-swarm", "Eisschwarm", ASTEROIDS, F),
    _windfall("ore-vein", "Erzader", ASTEROIDS, M),
    _windfall("blaze-of-colour", "Farbenpracht", NEBULA, C),
    _windfall("unknown-particles", "Unbekannte Teilchen", NEBULA, R),
    _outpost("hydroponic-farm", "Hydroponische Farm", ASTEROIDS, {M: 1, F: 1}, F),
    _outpost("mining-company", "Minenunternehmen", ASTEROIDS, {M: 2}, M),
    _outpost("astro-lab", "Astrolabor", NEBULA, {M: 2}, R),
    _outpost("cruise-ship", "Kreuzfahrtschiff", NEBULA, {M: 1, F: 1}, C),
    _news("form-fleet", "Form-Flotte", "expedition-bounty", "Expedition bounty"),
    _news("bounty-hunt", "Kopfgeldjagd", "bounties", "Bounties"),
    _news("pioneers", "Pioniere", "networking-initiative", "Networking initiative"),
    event(
        "damaged-ship",
        "Beschädigtes Schiff",
        ASTEROIDS,
        "Pay 1 money for a research ship in this system, or else discard this card.",
        _bargain(
            "repair-ship",
            "Repair the research ship at {system}",
            {M: 1},
            lambda use: units.place_unit(use.g, use.seat, use["system"], "research-ship"),
        ),
    ),
    event(
        "hermits",
        "Einsiedelnde",
        VOID,
        "Up to twice, give 1 food for any 2 resources other than food.",
        _kept_with(_BARTER),
    ),
    event(
        "secret-gate",
        "Geheimes Tor",
        VOID,
        "The group may go at once to the system on the opposite side of the centre, and explores it as usual.",
        _find_gate,
    ),
    event(
        "shop-hull",
        "Rumpf des Ladens",
        VOID,
        "This card stays. In the economy phase, a player with a ship here may buy a card from the black market's "
        "display for 10 money, or sell a black-market card for 5 money or 5 culture.",
        events.leave,
        Action(
            "shop-buy",
            "Buy a black-market card",
            lambda use: black_market.give_black_market(use.g, use.seat, use["card"]),
            [One("card", "Which card?", underground.on_display)],
            when=_is_docked,
            price={M: 10},
            reach="anyone",
        ),
        Action(
            "shop-sell",
            "Sell a black-market card",
            _sell_at_the_shop,
            [
                One("card", "Which card?", lambda use: black_market.black_market_cards(use.g, use.seat)),
                One("resource", "For 5 of what?", (M, C)),
            ],
            when=_is_docked,
            reach="anyone",
        ),
        name="The shop's hull",
        remote=True,
    ),
]
