import pytest

from tests.support.firefox import Firefox


@pytest.fixture(scope="module")
def running_firefox(tmp_path_factory):
    with Firefox(tmp_path_factory.mktemp("firefox-")) as made:
        yield made


@pytest.fixture
def firefox(running_firefox):
    """Firefox at 1440x900. An error in its console fails the test."""
    yield running_firefox
    errors = running_firefox.errors()
    running_firefox.goto("about:blank")
    assert errors == []
