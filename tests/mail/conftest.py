import pytest

from tests.support.post import Post


@pytest.fixture
async def post(tmp_path):
    async with Post(tmp_path) as post:
        yield post


@pytest.fixture
async def ada(post):
    return await post.correspondent("Ada")


@pytest.fixture
async def ben(post):
    return await post.correspondent("Ben")
