"""The Plutocracy, its goals and its policies."""

from starledger.domain.games.sternenkinder.campaign.cards.governments.common import members, regular
from starledger.domain.games.sternenkinder.campaign.core import bills
from starledger.domain.games.sternenkinder.campaign.core.actions import Action
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS, Use
from starledger.domain.games.sternenkinder.campaign.core.goods import M
from starledger.domain.games.sternenkinder.campaign.core.hooks import Reason
from starledger.domain.games.sternenkinder.campaign.points import COST, INCOME, INCOME_ENTRIES, PHASE_START
from starledger.domain.games.sternenkinder.campaign.rules.cabinet import INVESTMENT
from starledger.domain.games.sternenkinder.campaign.rules.exchange import EXCHANGED
from starledger.domain.games.sternenkinder.campaign.rules.goals import achieved, completes, goal, is_completed, is_open
from starledger.domain.games.sternenkinder.campaign.rules.government import government_of, policy
from starledger.domain.games.sternenkinder.campaign.state import accounts, ledger, planets, relations
from starledger.domain.games.sternenkinder.campaign.state.ledger import Entry
from starledger.domain.games.sternenkinder.campaign.wording.terms import TERMS

_STAKE = 20
_FUND_LIMIT = 18


def _invest(use: Use) -> None:
    use.set_counter(use["stake"], "stake")
    use.set_counter(use["stake"] // _STAKE, "rounds")


def _mature(use: Use) -> None:
    if not use.raise_counter(-1, "rounds"):
        completes(accounts.gains(money=use.counter("stake") ** 2 // _STAKE))(use)


def _trade_treaties(use: Use, other: int | None = None) -> int:
    return len(relations.treaties(use.g, use.seat, other, "trade"))


def _earns_commission(use: Use) -> bool:
    first = not bills.times_used(use.g, use.seat, f"{use.card}/{use['other']}")
    return first and is_completed(use) and use["other"] not in members(use)


def _commission(use: Use) -> None:
    bills.mark_used(use.g, use.seat, f"{use.card}/{use['other']}")
    accounts.gain(use, {M: _trade_treaties(use, use["other"])})


def _taxable_sources(use: Use) -> int:
    entries = [it for it in ledger.income_entries(use.g, use.seat) if it.resource == M and it.amount > 0]
    cards: list[Reason] = []
    INCOME.of(use.g, use.seat, sum(entry.amount for entry in entries), cards, resource=M, untaxed=True)
    taxed = [it for it in cards if it.change > 0 and it.card in CARDS and CARDS[it.card].kind != "government"]
    return len(taxed) + sum(entry.source not in ("treaty", "foreign-branch", "rental") for entry in entries)


def _may_pay_in(use: Use) -> bool:
    allowed = 2 + (use.counter() >= 3) + (use.counter() >= 9)
    return bool(use.counter() < _FUND_LIMIT and bills.times_used(use.g, use.seat, use.card) < allowed)


def _pay_in(use: Use) -> None:
    bills.mark_used(use.g, use.seat, use.card)
    use.raise_counter(1 + {3: 2, 9: 4}.get(use.counter() + 1, 0))


def _is_funded(use: Use) -> bool:
    return bool(use["resource"] == CARDS[government_of(use.g, use.seat)].facts.get("bonus", M))


TERMS["stake"] = lambda stake, names: f"{stake} money"

DEFINITIONS = [
    regular(
        "plutocracy",
        "Plutokratie",
        "+3 money income.",
        INCOME.add(3, resource=M),
        actions={"free": 1, "treaty": 1},
        state_size=3,
        trade=(4, 3, 4, 3),
        bonus=M,
    ),
    goal(
        "prepare-expansion",
        "Expansion vorbereiten",
        "Have money buildings of 5 levels in all. Reward: five lasting sources of 1 money income each.",
        achieved(
            lambda use: sum(it["level"] for _, it in planets.buildings_of(use.g, use.seat, "money-building")) >= 5
        ),
        INCOME_ENTRIES.give(lambda use: [Entry(M, 1, "card", use.card)] * 5, when=is_completed),
        of="plutocracy",
    ),
    goal(
        "major-investment",
        "Großinvestitionen tätigen",
        "Invest 20, 40 or 60 money in the economy phase, and wait for 1, 2 or 3 end phases. Reward: 20, 80 or 180 "
        "money.",
        Action(
            "major-investment",
            "Make a major investment",
            _invest,
            [One("stake", "How much?", (_STAKE, 2 * _STAKE, 3 * _STAKE))],
            when=lambda use: is_open(use) and not use.counter("stake"),
            price=lambda use: {M: use["stake"]},
        ),
        PHASE_START.then(_mature, phase="end", rank=21, when=lambda use: use.counter("rounds")),
        of="plutocracy",
    ),
    goal(
        "trade-network",
        "Panportales Handelsnetzwerk",
        "End a politics phase with a trade treaty with every other player. Reward: 4 money for each of your trade "
        "treaties. From then on, once a round for each partner outside your federation, an exchange with them brings "
        "1 money for each trade treaty between you.",
        achieved(
            lambda use: all(_trade_treaties(use, other) for other in use.g.others(use.seat)),
            accounts.gains(money=lambda use: 4 * _trade_treaties(use)),
            after="politics",
        ),
        EXCHANGED.then(_commission, when=_earns_commission),
        of="plutocracy",
    ),
    goal(
        "triaria-rating",
        "Triaria-Einstufung",
        "Reach an income of 20 money. Reward: 1 victory point.",
        achieved(lambda use: ledger.income(use.g, use.seat)[M] >= 20, accounts.scores()),
        of="plutocracy",
    ),
    policy(
        "efficient-taxes",
        "Effizientes Steuersystem",
        "+1 money income for each planet, building, connected colony, outpost, ship and card that gives you money "
        "income. Treaties and your government do not count.",
        INCOME.add(_taxable_sources, resource=M, when=lambda use: not use.get("untaxed")),
        of="plutocracy",
        price=8,
    ),
    policy(
        "investment-fund",
        "Investitionsfond",
        "Twice a round, 3 money adds a point, up to 18. Reaching 3 adds 2 more and allows three payments a round; "
        "reaching 9 adds 4 more and allows four. Each point adds 1 to the income or space capacity that a regular "
        "government of level I gives you, or else to your money income, and takes 1 money off a trade investment, "
        "down to 1.",
        Action("fund", "Pay into the investment fund", _pay_in, when=_may_pay_in, price={M: 3}),
        INCOME.add(Use.counter, when=_is_funded),
        COST.add(lambda use: -use.counter(), least=1, action=INVESTMENT.id, resource=M),
        of="plutocracy",
        price=3,
    ),
]
