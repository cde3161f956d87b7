import pytest
import pytest_asyncio

from tests.support.browser import Person, chromium
from tests.support.servers import running


@pytest.fixture
async def arrive():
    """Brings a person with a browser to a server. At the end, no console may hold an error.

    Name it after the server's fixture, so that the browsers close first.
    """
    people = []
    async with chromium() as browser:

        async def arrive(server, caller=None, **settings):
            people.append(await Person.arrive(browser, server, caller, **settings))
            return people[-1]

        yield arrive
    assert not [error for person in people for error in person.errors]


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def site(tmp_path_factory):
    """One server for all tests of a module, which must run in the module's loop."""
    async with running(tmp_path_factory.mktemp("site")) as server:
        yield server


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared_browser(site):
    async with chromium() as browser:
        yield browser


@pytest_asyncio.fixture(loop_scope="module")
async def visit(site, shared_browser):
    """Opens a page of the shared server in a fresh profile. At the end, no script may have failed."""
    people = []

    async def visit(path, caller=None, **settings):
        people.append(person := await Person.arrive(shared_browser, site, caller, has_touch=True, **settings))
        await person.page.goto(path)
        return person

    yield visit
    for person in people:
        await person.page.context.close()
    assert not [error for person in people for error in person.errors if error.startswith("uncaught")]
