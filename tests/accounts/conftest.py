import pytest

from tests.support.post import Post
from tests.support.visitors import visitors


@pytest.fixture
async def post(tmp_path):
    async with Post(tmp_path) as post:
        yield post


@pytest.fixture
async def ada(post):
    return await post.correspondent("Ada")


@pytest.fixture
async def visit(post):
    async with visitors(post) as visit:
        yield visit
