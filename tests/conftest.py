import contextlib
import itertools

import pytest

from wend_server import WendServer


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="run at full length, and judge times too")
    parser.addoption("--base_image", help="build the container image on this, and try it")
    parser.addoption("--micromamba_image", default="mambaorg/micromamba:2", help="for that build")


@pytest.fixture
def long(request):
    """Whether this is the full run. A short one must pass on a busy machine, so judges no time."""
    return request.config.getoption("--long")


@pytest.fixture
def launch():
    """launch(program) starts a Program, returns it, and kills it when the test ends."""
    with contextlib.ExitStack() as running:
        yield running.enter_context


@pytest.fixture
def serve(launch, tmp_path):
    """serve(*flags) gives a running WendServer."""
    folders = (tmp_path / f"wend-{number}" for number in itertools.count())
    return lambda *flags, **options: launch(WendServer(next(folders), *flags, **options))
