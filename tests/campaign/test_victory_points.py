import pytest

from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.rules import federations
from starledger.domain.games.sternenkinder.campaign.state import accounts
from tests.campaign.politics import council, end_round


@pytest.mark.rule("SKC-131")
def test_a_colony_is_worth_1_point_at_level_3_and_2_at_level_4_and_the_home_world_none():
    scene = council(3)
    for seat, tile in enumerate(("otso", "ruin", "bastion")):
        scene.colony(seat, tile, level=2 + seat)
    assert [scene.points(seat) for seat in range(3)] == [0, 1, 2]


def with_points(*points, federated=False):
    scene = council(len(points))
    for seat, count in enumerate(points):
        accounts.score(Use(scene.g, seat), count, "test")
    if federated:
        federations.join_federation(scene.g, 0, 1)
    return scene


@pytest.mark.rule("SKC-133")
def test_ten_points_win_and_a_federation_needs_ten_for_each_member():
    assert end_round(with_points(9, 9)).outcome is None
    assert end_round(with_points(9, 10)).outcome.ranking[0] == [1]
    assert end_round(with_points(15, 4, 0, 0, federated=True)).outcome is None
    assert end_round(with_points(15, 5, 0, 0, federated=True)).outcome.ranking[0] == [0, 1]


@pytest.mark.rule("SKC-134")
def test_ties_go_to_points_for_each_member_then_levels_then_resources_and_are_then_shared():
    assert end_round(with_points(15, 6, 11, 0, federated=True)).outcome.ranking[0] == [2]
    scene = with_points(10, 10).fund(0, 50)
    scene.colony(1)
    assert end_round(scene).outcome.ranking[0] == [1]
    assert end_round(with_points(10, 10).fund(0, money=21)).outcome.ranking[0] == [0]
    assert end_round(with_points(10, 10)).outcome.ranking[0] == [0, 1]
