import pytest

pytest.register_assert_rewrite("tests.support")

from tests.support.servers import Process, running  # noqa: E402


@pytest.fixture
async def server(tmp_path):
    async with running(tmp_path) as server:
        yield server


@pytest.fixture
async def process(tmp_path):
    process = Process(tmp_path / "data").start()
    yield process
    await process.http.aclose()
    process.kill()
