"""Servers on one host share a browser's cookies, since those ignore ports."""

from tests.support.servers import running
from tests.support.visitors import visitors


async def test_a_second_server_leaves_the_first_ones_account_alone_and_a_restart_keeps_it(server, visit, tmp_path):
    browser = visit()
    await browser.press("/account", "Save the name", name="Ada")
    ada = await browser.player()

    async with running(tmp_path / "second") as second, visitors(second) as visit_second:
        there = visit_second()
        there.http.cookies = browser.http.cookies.jar
        await there.press("/account", "Save the name", name="Ben")
        ben = await there.player()
    assert await browser.player() == ada

    async with running(tmp_path / "second") as restarted, visitors(restarted) as visit_second:
        there = visit_second()
        there.http.cookies = browser.http.cookies.jar
        assert await there.player() == ben
        await there.press("/account", "Sign out")
        assert await there.player() is None
    assert await browser.player() == ada


async def test_the_cookie_of_the_first_release_signs_in_and_only_its_own_server_moves_it(server, visit, tmp_path):
    ada = await server.player()
    browser = visit()
    browser.http.cookies.set("starledger", ada.token, "127.0.0.1")
    async with running(tmp_path / "second") as second, visitors(second) as visit_second:
        there = visit_second()
        there.http.cookies = browser.http.cookies.jar
        await there.press("/account", "Save the name", name="Ben")
        await there.get("/")
        await there.press("/account", "Sign out")
    assert await browser.player() == ada.id

    await browser.get("/")
    assert "starledger" not in browser.http.cookies
    assert await browser.player() == ada.id
