"""A Handful of Stars from the inbox."""

from starledger.domain.games.handful import GAME
from starledger.infra.store.matches import MatchStore
from tests.support.matches import Sample
from tests.support.post import prose_of


async def just_before(post, people, reached):
    """A match of greedy bots, stored without the answer that leads there, and that answer as a command."""
    sample = Sample(GAME, 2, 0, [person.id for person in people], bot_percent=100)
    *before, last = sample.play_until(lambda sample: reached(*sample.prompts.values())).events
    await MatchStore(post.database).append(sample.at(len(before)), before)
    # A match that was stored behind the server's back is announced when it starts.
    await post.stop()
    await post.start()
    return str(sample.match.id), {"id": "last", "prompt": last.prompt, "picks": last.facts[0]["answer"]}


async def test_a_whole_turn_is_one_reply(post, ada, ben):
    def may_build(prompt):
        return prompt.seat == 1 and prompt.args.get("left") == 2 and "build-fleets" in prompt.options

    match, last = await just_before(post, (ada, ben), may_build)
    await ada.post(f"{match}/commands", last)
    await ben.reply((await ben.new_mails())[-1], "Build 2 fleets; pay\npass\nend")
    assert "builds 2 fleets" in prose_of((await ada.new_mails())[-1])
    assert (await ada.get(match))["waiting_for"] == [0]


async def test_a_standing_order_sees_a_battle_through_without_a_mail(post, ada, ben):
    match, attack = await just_before(
        post, (ada, ben), lambda prompt: prompt.args.get("attacker") == 0 and prompt.args["need"]
    )
    await ben.post(f"{match}/orders", {"orders": ["stand"]})
    await ada.post(f"{match}/commands", attack)
    assert "Ada wins the battle" in prose_of((await ada.new_mails())[-1])
    assert not any("Do you fight?" in prose_of(mail) for mail in await ben.new_mails())
    assert (await ada.get(match))["waiting_for"] == [0]
