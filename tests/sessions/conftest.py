import pytest


@pytest.fixture
def offline(make_hermes, generation):
    """A Hermes with no gateway, whose state.db holds only what the test adds."""
    hermes = make_hermes(generation, start=False)
    hermes.create_state()
    return hermes
