"""The game around the battles."""

import json

import pytest

from starledger._core import Chance
from starledger.domain.games.sternenkinder import DISTANT_WAR
from starledger.domain.games.sternenkinder.scenarios import SCENARIOS
from starledger.domain.games.sternenkinder.wording.events import word_event
from starledger.domain.games.sternenkinder.wording.orders import QUESTIONS, word_question
from starledger.domain.kernel.run import Rules, Run
from starledger.domain.kernel.simulation import play_out
from starledger.domain.refusal import Refusal
from starledger.services.gateway.pages.boards import draw
from tests.support.exports import export_of, facts_in, verdict
from tests.support.matches import NAMES, Sample

rule = pytest.mark.rule


def say(sample, seat, *answers):
    """One command."""
    return sample.answer(
        sample.prompt_of(seat), *(answer if isinstance(answer, int) else [answer] for answer in answers)
    )


def asked(sample, seat=0):
    return sample.prompts[sample.prompt_of(seat)]


def played(seats, bots, seed, **options):
    run = Run(Rules(DISTANT_WAR, DISTANT_WAR.check_options(seats, options), seats, Chance(str(seed).encode())))
    play_out(run, bots)
    return run


def test_a_force_stays_within_its_budget_and_six_of_a_kind():
    sample = Sample("distant-war", 1, scenario="Linie halten")
    assert ("done" in asked(sample).options, "anti-orbital-gun" in asked(sample).options) == (False, False)
    say(sample, 0, "infantry")
    assert asked(sample).max == 6
    say(sample, 0, 6, "tank")
    assert asked(sample).max == 2
    say(sample, 0, 1)
    assert list(asked(sample).options) == ["heavy-infantry", "artillery", "war-drones", "done"]


def test_two_seats_pick_in_secret_and_take_turns_to_attack():
    seen = []
    for force in (["tank", 3], ["infantry", 2, "artillery", 2]):
        sample = Sample("distant-war", 2)
        event = say(sample, 0, *force, "done", "doctrine")
        seen.append(
            [json.dumps([sample.view(viewer), sample.event_view(viewer, event)], default=str) for viewer in (1, None)]
        )
    assert seen[0] == seen[1]
    log = sample.event_view(1, say(sample, 1, "anti-orbital-gun", 1, "done", "doctrine"))["log"]
    assert "Ada brings 2 Infantry, 2 Artillery." in log
    assert f"Battle 2: {NAMES[1]} attacks Ada on the ground, with a budget of 20." in log


@rule("SKB-154", "SKB-22")
def test_a_commander_can_hand_over_at_any_decision_and_an_illegal_order_changes_nothing():
    def fight(command, *answers):
        sample = Sample("distant-war", 1, seed=3, scenario="decisive-battle")
        say(sample, 0, "infantry", 6, "tank", 6, "war-drones", 6, "done", command)
        for answer in answers:
            before = sample.position.copy()
            with pytest.raises(Refusal, match="not an option"):
                say(sample, 0, "unit-99")
            assert sample.position == before
            say(sample, 0, answer or next(iter(asked(sample).options)))
        return sample

    assert fight("hand", "doctrine-round").position.values["battle"]["round"] == 2
    by_hand, on_doctrine = fight("hand", None, None, "doctrine-round", None, "doctrine"), fight("doctrine")
    assert (by_hand.position, by_hand.match.result) == (on_doctrine.position, on_doctrine.match.result)


@rule("SKB-154")
def test_the_bot_that_answers_at_a_missed_deadline_hands_over_to_the_doctrine():
    sample = Sample("distant-war", 1, scenario="pirate-ambush")
    say(sample, 0, "kynzai", "done", "hand")
    view = sample.view(0)
    assert DISTANT_WAR.bots[DISTANT_WAR.bot_names[0]](view, view["prompts"][0]) == ["doctrine"]


def test_every_die_is_a_draw_of_its_sides_stream_and_stands_beside_its_shot():
    sample = Sample("distant-war", 1, scenario="hunters-in-the-nebula")
    log = sample.event_view(0, say(sample, 0, "ai-ta-te", "pilum", 3, "doctrine"))["log"]
    lines = export_of(sample)
    rolls = [fact for _, fact in facts_in(lines, "rolled")]
    noted = [roll for _, fact in facts_in(lines, "noted") for roll in fact["args"].get("dice", [])]
    assert [[index + 1 for index in fact["results"]] for fact in rolls] == noted
    assert ({fact["stream"] for fact in rolls}, verdict(lines)) == ({"dice", "dice:0"}, (None, "ok", "ok"))
    assert any(f"rolls {' '.join(map(str, noted[0]))}," in line for line in log)


def test_one_seat_wins_by_winning_most_battles_and_scores_levels_and_victory_points():
    run = played(1, ["greedy"], 1)
    results = run.table.position.values["results"]
    assert [result["points"] for result in results] == [4, 4, 5]
    assert (run.outcome.scores, run.outcome.ranking) == ([13], [[0]])
    sample = Sample("distant-war", 1, scenario="decisive-battle")
    say(sample, 0, "infantry", 1, "done", "doctrine")
    assert (sample.match.result["scores"], sample.match.result["winners"]) == ([0], [])


@pytest.mark.parametrize("options", [{}, {"space": True}, {"space": True, "quick": True}])
def test_greedy_beats_random_from_either_seat(options):
    wins = sum(
        played(2, ["greedy", "random"][:: 1 - 2 * (seed % 2)], seed, **options).outcome.ranking[0] == [seed % 2]
        for seed in range(20)
    )
    assert wins >= 16


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_greedy_can_win_every_scenario(scenario):
    for quick in (False, True):
        assert any(played(1, ["greedy"], seed, scenario=scenario, quick=quick).outcome.scores[0] for seed in range(4))


@pytest.mark.parametrize("budget", [3, 200])
@pytest.mark.parametrize("space", [False, True])
def test_greedy_copes_with_any_budget(budget, space):
    assert played(2, ["greedy", "greedy"], 0, budget=budget, space=space, battles=1).outcome.reason == "battles"


@pytest.mark.parametrize(
    ("seats", "options", "fault"),
    [
        (1, {"scenario": "desserters"}, "Did you mean 'deserters'"),
        (2, {"scenario": "deserters"}, "for one seat"),
        (2, {"quick": True}, "also set"),
    ],
)
def test_options_that_make_no_match_are_refused(seats, options, fault):
    with pytest.raises(Refusal, match=fault):
        DISTANT_WAR.check_options(seats, options)


@pytest.mark.parametrize(
    "scenario", ["air-superiority", "protect-the-equipment", "pirate-ambush", "destroy-the-corporate-seat"]
)
def test_the_board_and_the_text_show_every_position(scenario, caplog):
    sample = Sample("distant-war", 1, scenario=scenario)
    sample.play_until(lambda sample: asked(sample).kind == "command")
    say(sample, 0, "hand")
    for _ in range(25):
        view = sample.view(0)
        board, _ = draw(DISTANT_WAR, view, view["prompts"])
        text = str(DISTANT_WAR.panels(view["table"], 0, NAMES[:1]))
        assert SCENARIOS[scenario].name in board
        if sample.match.has_ended:
            break
        assert SCENARIOS[scenario].name in text
        say(sample, 0, next(iter(asked(sample).options)))
    assert not caplog.records


def test_rare_questions_and_events_have_their_words():
    tag = {"number": 3, "id": "hegemony", "seat": 0}
    assert all("{" not in word_question(kind, {"unit": tag}) for kind in QUESTIONS)
    assert (
        word_event("card", {"card": "rust_steel", "unit": tag, "seat": None}, NAMES)
        == "The enemy uses Rust steel on Ada's Hegemony 3."
    )
    shot = {"unit": tag, "target": tag, "weapon": "resonance-generator", "need": 0, "hits": 1}
    assert word_event("fired", shot, NAMES).endswith("its resonance generator at Hegemony 3: 1 automatic hit.")
