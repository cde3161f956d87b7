from unittest.mock import patch

import pytest

from starledger.domain.games.sternenkinder.campaign.cards.special.favour import change_favour, favour
from starledger.domain.games.sternenkinder.campaign.core.goods import F, M, R
from starledger.domain.games.sternenkinder.campaign.points import AMOK_PROOF, LIMIT
from starledger.domain.games.sternenkinder.campaign.rules import crises, voting
from starledger.domain.games.sternenkinder.campaign.rules.building import lay_route
from starledger.domain.games.sternenkinder.campaign.rules.cabinet import KOSME_STAYS
from starledger.domain.games.sternenkinder.campaign.state import fights, holdings, units
from starledger.domain.games.sternenkinder.campaign.state.heaven import heaven_counter, raise_heaven
from tests.campaign.front import lines
from tests.campaign.planets.colony import Colony


def with_tor(*args, **keywords):
    return Colony("ruin", *args, **keywords).give(0, "tor")


@pytest.mark.card("ruin-1")
def test_tor_provokes_heaven_and_can_silence_the_witnesses():
    assert not Colony("ruin").overwhelm().can("1a1")
    ruin = with_tor().end_round(2)
    assert heaven_counter(ruin.g) == 2
    ruin.overwhelm().take("1a1")
    assert (heaven_counter(ruin.g), favour(ruin.g, 0, "tor"), ruin.spent(), ruin.cards) == (2, 1, {F: -6}, 2)


@pytest.mark.card("ruin-1")
def test_relics_buy_resources_ships_and_votes():
    ruin = Colony("ruin")
    ruin.build("research", 2)
    assert (ruin.do("1b1").act("ruin-sell").spent(), ruin.get("relics")) == ({M: -3, R: -3}, 1)
    ruin.put("relics", 3).act("ruin-kosme", design="kosme-cruiser", system=ruin.at)
    assert (ruin.units, ruin.get("relics")) == (["kosme-cruiser"], 1)
    votes = voting.votes(ruin.g, 0)
    voting.put_to_the_vote(ruin.g, 1, "high-seminars", {})
    ruin.jump("answers").order(0, "ruin-votes").order(0, "vote", ballot="no", bought=0).submit()
    assert lines(ruin, f"Ada casts {votes + 2} votes")
    assert (voting.votes(ruin.g, 0, "high-seminars"), ruin.get("relics")) == (votes, 0)


@pytest.mark.card("ruin-1")
@pytest.mark.parametrize("taken", [False, True])
def test_the_palaces_hold_leverage_or_money(taken):
    ruin = Colony("ruin").give(1, *["reinmetall-leverage"] * taken).overwhelm().take("1c1")
    assert (holdings.holds(ruin.g, 0, "reinmetall-leverage"), ruin.spent()) == (not taken, {F: -6, M: -2 - 10 * taken})


@pytest.mark.card("ruin-2")
def test_the_bands_come_a_round_later_and_destroy_a_weak_colony():
    ruin = Colony("ruin", 2).submit()
    assert ruin.owner == 0
    assert ruin.jump("orders").submit().owner is None


@pytest.mark.card("ruin-2")
def test_favour_calls_the_attack_off():
    ruin = with_tor(2, "1a1").end_round()
    change_favour(ruin.use, "tor", 2)
    ruin.do("2a2")
    assert (heaven_counter(ruin.g), favour(ruin.g, 0, "tor"), ruin.submit().owner) == (0, 0, 0)


@pytest.mark.card("ruin-2")
@pytest.mark.parametrize("stormed", [True, False])
def test_the_headquarters_are_stormed_before_the_attack(stormed):
    ruin = Colony("ruin", 2, "1b1").end_round().overwhelm()
    if stormed:
        ruin.order(0, "ruin-2-b2")
    with patch.object(fights, "stage_fight", wraps=fights.stage_fight) as staging:
        ruin.submit()
    assert bool(staging.call_args.kwargs["rules"]) != stormed
    assert (ruin.buildings, ruin.get("relics"), ruin.spent()[F]) == ([("fortress", 1)] * stormed, 4, -17)


@pytest.mark.card("ruin-2")
def test_the_forts_cost_half_and_raise_troops():
    ruin = Colony("ruin", 2, "1c1").end_round().overwhelm()
    assert ruin.price("build", kind="fortress", level=1, system=ruin.at)[M] == 3
    ruin.build("fortress")
    assert ruin.submit().done("2c2")
    before = ruin.units
    assert ruin.end_round().units == [*before, "infantry", "heavy-infantry"]


@pytest.mark.card("ruin-3")
def test_the_wardens_unite():
    ruin = with_tor(3, "1a1 2a2").give(0, "hypercommunication")
    assert not ruin.can("3a3")
    lay_route(ruin.g, 0, ruin.at)
    before = favour(ruin.g, 0, "tor")
    ruin.do("3a3").end_round()
    assert (heaven_counter(ruin.g), ruin.units, favour(ruin.g, 0, "tor")) == (0, ["war-drones"] * 2, before + 2)
    assert holdings.holds(ruin.g, 0, "amok-code")
    assert AMOK_PROOF.holds(ruin.g, 0)
    drone = units.units_at(ruin.g, ruin.at)[0]["id"]
    ruin.act("ruin-ship-drones", units=[drone]).act("ruin-muster", destination=ruin.home(0)).end_round()
    assert [it["design"] for it in units.army(ruin.g, ruin.home(0), 0)].count("war-drones") == 3


def under_the_warden():
    ruin = Colony("ruin", 2, "1b1 2b2").put("bands", 0)
    return ruin.end_round(2)


@pytest.mark.card("ruin-3")
def test_the_warden_destroys_a_weak_colony():
    assert under_the_warden().submit().owner is None


@pytest.mark.card("ruin-3")
@pytest.mark.parametrize("strikes_first", [True, False])
def test_the_hero_of_heaven_must_not_provoke_it(strikes_first):
    ruin = under_the_warden().overwhelm()
    votes = voting.votes(ruin.g, 0)
    ruin.take("3b3") if strikes_first else ruin.submit()
    assert (ruin.points(0), ruin.get("relics"), voting.votes(ruin.g, 0)) == (1 - strikes_first, 6, votes + 2)
    raise_heaven(ruin.g, seat=1)
    assert crises.KOSME_ALLY.holds(ruin.g, 0)
    assert KOSME_STAYS.holds(ruin.g, 0)
    raise_heaven(ruin.g, seat=0)
    assert (crises.KOSME_ALLY.holds(ruin.g, 0), voting.votes(ruin.g, 0)) == (False, votes)


@pytest.mark.card("ruin-3")
def test_ruin_is_rebuilt_with_a_hub_of_its_own():
    ruin = Colony("ruin", 3, "1c1 2c2", level=3)
    for _ in range(3):
        ruin.build("culture")
    ruin.do("3c3")
    assert (ruin.level, ruin.buildings[-1], LIMIT.of(ruin.g, 0, 1, what="hubs")) == (4, ("hub", 1), 2)
