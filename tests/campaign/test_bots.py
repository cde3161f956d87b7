import pytest

from starledger.domain.games.sternenkinder.campaign.bots.strategies import (
    ADVISERS,
    DECLINED,
    OPENING,
    STRATEGIES,
    TECHNOLOGIES,
)
from starledger.domain.games.sternenkinder.campaign.core.actions import ACTIONS
from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS
from starledger.domain.games.sternenkinder.campaign.game import CAMPAIGN
from starledger.domain.kernel.simulation import play_out
from tests.bench.rules import start


def test_greedy_reaches_ten_points_against_a_random_bot():
    run = start(CAMPAIGN, 2, 1)
    play_out(run, ["greedy", "random"])
    assert (run.outcome.reason, run.outcome.ranking) == ("points", [[0], [1]])


def test_each_strategy_takes_its_government_and_none_of_its_orders_lapses():
    run = start(CAMPAIGN, len(STRATEGIES), 0, max_rounds=2)
    play_out(run, list(STRATEGIES))
    for seat, strategy in enumerate(STRATEGIES.values()):
        assert strategy.government in run.table.position.values[f"held:{seat}"]
    assert not any(fact.get("key") == "lapsed" for fact in run.table.facts)


@pytest.mark.parametrize("strategy", STRATEGIES.values(), ids=STRATEGIES)
def test_a_strategy_names_only_what_exists(strategy):
    assert {*OPENING, *TECHNOLOGIES, *ADVISERS, *strategy.technologies} <= CARDS.keys()
    assert {CARDS[policy].facts["of"] for policy in strategy.policies} == {strategy.government}
    assert set(DECLINED) <= ACTIONS.keys()
