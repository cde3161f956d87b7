import pytest

from tests.support.api import eventually


@pytest.mark.parametrize("bot", ["greedy", "random"])
@pytest.mark.parametrize(("game", "options"), [("roll", {"first_game": True}), ("distant-war", {})])
async def test_a_bots_secret_choice_is_one_command_however_many_steps_it_has(server, game, options, bot):
    match, (ada,) = await server.match(1, 1, game=game, bot=bot, options=options)

    async def only_ada_is_awaited():
        return (await ada.get(match))["waiting_for"] == [0]

    await eventually(only_ada_is_awaited)
    assert [event["type"] for event in await ada.events(match)].count("command.accepted") == 1
