import pytest

from tests.support.browser import Person, chromium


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
