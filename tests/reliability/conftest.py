import pytest

import wend
from stores import Redis


@pytest.fixture
def redis(launch, tmp_path):
    return launch(Redis(tmp_path / "redis"))


@pytest.fixture(params=["sqlite", "redis"])
def store(request):
    """The flag for each kind of store in turn."""
    return request.getfixturevalue("redis").flag() if request.param == "redis" else "--store=sqlite"


@pytest.fixture
def connect(launch):
    """connect(program) gives a client that outwaits any outage, unless told otherwise."""
    patient = {"timeout": 120, "retry_for": 120}
    return lambda program, **options: launch(wend.Client(program.address, **patient | options))
