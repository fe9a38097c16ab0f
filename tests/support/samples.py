"""A home with something on every screen."""

from hermes_ui.demo.samples import add_samples
from hermes_ui.demo.state import create_state


def sample_home(make_hermes):
    """A Hermes that is not running, with the demo's content."""
    hermes = make_hermes(start=False)
    create_state(hermes.cli, hermes.env)
    add_samples(hermes)
    return hermes
