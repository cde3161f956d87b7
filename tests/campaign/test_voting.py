import pytest

from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import ROUND
from starledger.domain.games.sternenkinder.campaign.core.goods import C
from starledger.domain.games.sternenkinder.campaign.rules import federations, sanctions, voting
from starledger.domain.games.sternenkinder.campaign.rules.crises import crisis_units
from starledger.domain.games.sternenkinder.campaign.rules.laws import ENACT_LAW, activate_law, draw_laws
from starledger.domain.games.sternenkinder.campaign.rules.treaties import make_treaty
from starledger.domain.games.sternenkinder.campaign.state import accounts, decks, holdings, laws, planets, relations
from starledger.domain.games.sternenkinder.campaign.state.heaven import heaven_counter, raise_heaven
from starledger.domain.kernel.views import view_facts
from tests.campaign.politics import carry, council, deal_law, end_round, under
from tests.campaign.scene import Scene


def discards(scene):
    return decks.cards_in(scene.g, laws.LAWS.discards)


def proposable(scene, seat=0):
    return scene.order(seat, "propose-law", ask="law")


@pytest.mark.rule("SKC-90")
def test_drawing_gives_two_laws_and_the_hand_is_cut_to_three_in_the_next_step():
    scene = Scene().order(0, "draw-laws").submit()
    hand = laws.hand(scene.g, 0)
    assert (len(hand), scene.stage, "submit" in scene.prompt(0).options) == (4, "answers", False)
    scene.order(0, "discard-laws", cards=[hand[1]]).submit()
    assert (laws.hand(scene.g, 0), discards(scene)) == ([hand[0], *hand[2:]], [hand[1]])


@pytest.mark.rule("SKC-21")
def test_a_hand_of_laws_is_seen_by_its_owner_alone():
    scene = Scene()
    hand = laws.hand(scene.g, 0)
    assert (laws.hand(scene.g.sketch(0), 0), laws.hand(scene.g.sketch(1), 0)) == (hand, ["?", "?"])
    draw_laws(scene.g, 0, 1)
    drawn = laws.hand(scene.g, 0)[-1]
    assert [drawn in str([*view_facts(scene.g.table.facts, seat)]) for seat in (0, 1)] == [True, False]


@pytest.mark.rule("SKC-90")
def test_a_law_is_voted_on_once_a_round_and_not_while_it_or_its_opposite_is_in_force():
    scene = deal_law(deal_law(under("migration"), 0, "close-borders"), 0, "summits")
    assert proposable(scene) == ["summits", "challenge-heaven", "repeal"]
    for seat in (0, 1):
        scene.order(seat, "propose-law", law="repeal")
    assert [motion["proposer"] for motion in scene.submit().g.get(voting.MOTIONS)] == [0]


@pytest.mark.rule("SKC-91")
@pytest.mark.card("repeal")
def test_a_stacking_law_returns_to_the_discards_and_is_repealed_a_marker_at_a_time():
    scene = carry(deal_law(under("force-disarmament").jump("politics"), 0, "summits"), "summits")
    activate_law(scene.g, "force-disarmament")
    assert (holdings.in_force(scene.g, "force-disarmament"), discards(scene)) == (2, ["force-disarmament"])
    for law in ("force-disarmament", "summits"):
        carry(scene.jump("politics"), "repeal", card=law)
    assert scene.g.get(holdings.IN_FORCE) == ["force-disarmament"]
    assert "summits" in decks.cards_in(scene.g, laws.LAWS.pile)


@pytest.mark.rule("SKC-81")
@pytest.mark.card("repeal")
def test_a_repeal_lifts_one_sanction_level():
    scene = under("settlement-rush")
    sanctions.change_sanctions(scene.g, 1, 2, unlimited=True)
    assert sanctions.sanction_level(carry(scene, "repeal").g, 1) == 1


@pytest.mark.rule("SKC-92")
def test_votes_are_planet_levels_and_embassies_less_sanctions_in_every_vote():
    scene = deal_law(deal_law(council(), 0, "summits"), 0, "bounties")
    scene.colony(0, level=2)
    scene.building(0, "embassy", scene.home(1))
    sanctions.change_sanctions(scene.g, 0, 1)
    scene.order(0, "propose-law", law="summits").order(0, "propose-law", law="bounties").submit()
    for law in ("summits", "bounties"):
        scene.order(0, "vote", law=law, ballot="yes", bought=0)
    assert scene.submit().log.count("Ada casts 5 votes in favour.") == 2


@pytest.mark.rule("SKC-93", "SKC-94")
@pytest.mark.parametrize(("bought", "passes"), [(1, False), (2, True)])
def test_a_law_needs_more_yes_than_no_and_bought_votes_are_paid_either_way(bought, passes):
    scene = deal_law(council(3), 0, "bounties").order(0, "propose-law", law="bounties").submit()
    scene.order(0, "vote", ballot="yes", bought=bought).order(1, "vote", ballot="no", bought=1).submit()
    assert (holdings.in_force(scene.g, "bounties"), discards(scene)) == (passes, [] if passes else ["bounties"])
    assert [scene.stock(seat, C) for seat in range(3)] == [23 - 5 * bought, 18, 23]
    assert "Bo casts 4 votes against." in scene.log


@pytest.mark.rule("SKC-94")
def test_an_activated_law_is_taken_from_a_hand_unless_it_is_excluded():
    scene = deal_law(deal_law(council(), 1, "migration"), 1, "close-borders")
    for law in ("migration", "close-borders", "migration"):
        activate_law(scene.g, law)
    assert (scene.g.get(holdings.IN_FORCE), laws.hand(scene.g, 1)) == (["migration"], ["close-borders"])
    assert laws.proposed_by(scene.g, 1) == []


def test_a_law_of_ones_choice_counts_as_proposed():
    scene = council()
    ENACT_LAW.offer(Use(scene.g, 1))
    assert laws.proposed_by(scene.order(1, "enact-law", law="summits").submit().g, 1) == ["summits"]


def test_laws_and_treaties_rest_during_anarchy():
    scene = under("summits")
    make_treaty(scene.g, 0, 1, "alliance")
    laws.set_anarchy(scene.g, True)
    assert (laws.active_laws(scene.g), relations.treaties(scene.g, 0), relations.enemies(scene.g, 0)) == ([], [], [1])
    assert not {"propose-law", "offer-treaty", "declare-war"} & set(scene.menu(0))
    laws.set_anarchy(scene.g, False)
    assert (laws.active_laws(scene.g), relations.allied(scene.g, 0, 1)) == (["summits"], True)


@pytest.mark.card("challenge-heaven")
def test_each_failed_challenge_to_heaven_adds_yes_votes_to_the_next():
    scene = council()
    for _ in range(3):
        assert not crisis_units(scene.g)
        scene.jump("politics").order(0, "propose-law").submit().order(1, "vote", ballot="no", bought=0).submit()
    assert [line[-7:] for line in scene.log if line.startswith("Challenge")] == ["0 to 3.", "2 to 3.", "4 to 3."]
    assert (heaven_counter(scene.g), len(crisis_units(scene.g))) == (2, 19)


@pytest.mark.card("challenge-heaven")
def test_the_kosme_fleet_comes_when_the_counter_reaches_twice_the_players():
    scene = council(3)
    raise_heaven(scene.g, 5)
    assert not crisis_units(scene.g)
    raise_heaven(scene.g)
    assert len(crisis_units(scene.g)) == 19


@pytest.mark.card("sanctions-1", "sanctions-2", "sanctions-3")
def test_sanctions_rise_step_by_step_against_one_who_broke_the_peace():
    scene = council()
    relations.give_cause(scene.g, 1, 0)
    assert "sanctions-1" not in proposable(scene)
    end_round(scene.order(1, "declare-war").submit())
    for level in (1, 2, 3):
        assert [law for law in proposable(scene) if law.startswith("sanctions")] == [f"sanctions-{level}"]
        assert sanctions.sanction_level(carry(scene, f"sanctions-{level}").g, 1) == level
        end_round(scene)


@pytest.mark.card("sanctions-3")
def test_capital_sanctions_strike_a_conqueror_of_a_home_world_or_one_close_to_victory():
    scene = council(5)
    scene.colony(4)
    planets.hand_over(scene.g, scene.home(4), 1)
    for seat, points in ((2, 8), (3, 7)):
        accounts.score(Use(scene.g, seat), points, "test")
    assert scene.order(0, "propose-law", law="sanctions-3", ask="other") == [1, 2]
    assert sanctions.sanction_level(carry(scene, "sanctions-3", other=2).g, 2) == 3


def election(seats, bought, *supporters, federated=False):
    scene = council(seats, 60)
    scene.g.set(ROUND, 6)
    if federated:
        federations.join_federation(scene.g, 0, 1)
    scene.order(0, "propose-law", law="elect-sovereign", bought=bought).submit()
    assert (scene.stock(0, C), scene.menu(0)) == (60 - 5 * bought, [])
    for seat in supporters:
        scene.order(seat, "vote", ballot="yes", bought=0)
    return scene.submit().outcome


@pytest.mark.rule("SKC-135", "SKC-136")
@pytest.mark.card("elect-sovereign")
def test_a_sovereign_needs_two_thirds_with_abstentions_as_no():
    assert election(3, 8) is None
    assert election(3, 9).reason == "sovereign"
    assert election(3, 0, 1).ranking[0] == [0]


@pytest.mark.rule("SKC-135", "SKC-136")
def test_a_federation_needs_three_quarters_and_wins_with_its_sovereign():
    assert election(4, 11, 1, federated=True) is None
    assert election(4, 0, 1, 2, federated=True).ranking[0] == [0, 1]


@pytest.mark.rule("SKC-135", "SKC-136")
@pytest.mark.parametrize(("seats", "round"), [(2, 6), (3, 5)])
def test_there_is_no_election_among_two_or_before_round_6(seats, round):
    scene = council(seats)
    scene.g.set(ROUND, round)
    assert proposable(scene) == ["challenge-heaven"]


@pytest.mark.rule("SKC-19")
def test_a_ballot_that_lapses_is_not_put_again_next_round():
    scene = council().order(0, "propose-law", law="challenge-heaven")
    scene.order(1, "offer-deal", given=[C], given_culture=5, wanted=[]).submit()
    scene.order(0, "accept-deal").order(0, "vote", ballot="no", bought=0).order(1, "vote", ballot="no", bought=4)
    assert "it is not legal" in " ".join(scene.submit().log)
    assert scene.next_round().submit().stage == "orders"
