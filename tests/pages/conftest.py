import pytest

from tests.support.visitors import visitors


@pytest.fixture
async def visit(server):
    async with visitors(server) as visit:
        yield visit
