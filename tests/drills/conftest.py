import pytest

pytest.register_assert_rewrite("tests.drills.ledger", "tests.drills.stored_home")

from tests.drills.stored_home import STORED, unpack  # noqa: E402


@pytest.fixture
def lived_in(make_hermes, make_server):
    """`lived_in(format, before=, **env)` gives a signed-in server, with no gateway, on a copy of a stored home.

    It has `kept` (home.json) and its `clock`. `before(home)` runs before it first starts.
    """

    def make(name="1", before=lambda home: None, **env):
        hermes = make_hermes(start=False)
        kept, clock = unpack(STORED / name, hermes)
        before(hermes.home)
        server = make_server(hermes, python=clock.options["python"], env={**clock.options["env"], **env})
        server.kept, server.clock, server.hermes = kept, clock, hermes
        server.headers["Authorization"] = f"Bearer {kept['secrets']['token']}"
        return server

    return make
