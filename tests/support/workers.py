"""How a parallel run shares out the tests."""

import pytest


def share_out(items):
    """One worker gets all tests of a special gateway. Quick tests go last, so that the workers end together."""
    for item in items:
        if gateway := _special_gateway(item):
            item.add_marker(pytest.mark.xdist_group(gateway))
    items.sort(key=lambda item: not {"generation", "shared_hermes", "playwright"} & {*item.fixturenames})


def ends_group(item, following):
    """Whether its worker has now run all the tests of a special gateway."""
    group = item.get_closest_marker("xdist_group")
    return bool(group and following) and group != following.get_closest_marker("xdist_group")


def _special_gateway(item):
    """A name for the shared gateway that this test needs, unless that is the plain one, which every worker has."""
    for name, definitions in item._fixtureinfo.name2fixturedefs.items():
        owners = [each.func.__module__ for each in definitions if "shared_hermes" in each.argnames]
        if owners and (owners[-1] != "tests.conftest" or item.get_closest_marker("plugin")):
            generation = item.callspec.params.get("generation", "") if hasattr(item, "callspec") else ""
            return f"{owners[-1]}.{name}-{generation}"
    return None
