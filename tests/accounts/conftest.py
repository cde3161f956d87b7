import pytest

from tests.support.visitors import visitors


@pytest.fixture
async def visit(post):
    async with visitors(post) as visit:
        yield visit
