"""The fixtures. Hermes, the server and the browser are real; only the model is scripted. See docs/development.md."""

import contextlib
import os
import re
import shutil
import signal
import sys

import pytest

pytest.register_assert_rewrite("tests.support")

from hermes_ui.demo.samples.plugin import preinstall  # noqa: E402
from tests.support import GENERATIONS, TIMEOUT  # noqa: E402
from tests.support.browser import SCREENSHOTS, Contexts, launch  # noqa: E402
from tests.support.hermes import Hermes, QuickHermes  # noqa: E402
from tests.support.server import QuickServer, Server, python_for  # noqa: E402
from tests.support.workers import ends_group, share_out  # noqa: E402

SHARED = pytest.StashKey()


def pytest_addoption(parser):
    parser.addoption("--unit", action="store_true", help="run only the tests that call hermes_ui in this process")


def pytest_configure(config):
    # Gateways have process groups of their own, so only the fixtures' teardown ends them.
    for ending in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(ending, signal.default_int_handler)


def pytest_ignore_collect(collection_path, config):
    if config.getoption("--unit") and collection_path.match("test_*.py"):
        return not re.search(rb"^(from|import) hermes_ui\b", collection_path.read_bytes(), re.MULTILINE) or None
    return None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    if hasattr(config, "workerinput"):
        share_out(items)
    if config.getoption("--unit"):
        items[:] = [item for item in items if not _starts_programs(item)]


def _starts_programs(item):
    needs = {"shared_hermes", "make_server", "playwright"} & {*item.fixturenames}
    return needs or item.get_closest_marker("own_server")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(item, nextitem):
    """An idle gateway takes up to a hundredth of a core, so a special one does not wait for the session's end."""
    try:
        return (yield)
    finally:
        if ends_group(item, nextitem):
            for (_, name), hermes in item.config.stash.get(SHARED, {}).items():
                if name != "plain":
                    hermes.kill()


def pytest_generate_tests(metafunc):
    if "generation" in metafunc.fixturenames:
        marker = metafunc.definition.get_closest_marker("generation")
        metafunc.parametrize("generation", marker.args if marker else GENERATIONS, indirect=True)


@pytest.fixture
def generation(request):
    """The Hermes generation: a test runs once for each, or for the one that `pytest.mark.generation` names."""
    return request.param


@pytest.fixture(scope="session")
def shared_hermes(tmp_path_factory, pytestconfig):
    """`shared_hermes(generation, name, prepare)` gives a running Hermes that lasts the session, started on first use.

    `prepare(hermes)` runs once, before its gateway first starts.
    """
    made = pytestconfig.stash[SHARED] = {}
    with contextlib.ExitStack() as stack:

        def get(generation, name="plain", prepare=None):
            if (generation, name) not in made:
                hermes = QuickHermes(tmp_path_factory.mktemp(f"{name}-{generation}-"), generation)
                stack.callback(hermes.close)
                if prepare:
                    prepare(hermes)
                made[generation, name] = hermes
            made[generation, name].start()
            return made[generation, name]

        yield get


@pytest.fixture
def hermes(shared_hermes, generation, request):
    """The session's Hermes, running, with a fresh script and request list. Its state.db has other tests' chats too.

    Under `pytest.mark.plugin` it is another one, which has loaded the UI's plugin.
    """
    if request.node.get_closest_marker("plugin"):
        hermes = shared_hermes(generation, "plugin", lambda made: preinstall(made.home))
    else:
        hermes = shared_hermes(generation)
    shutil.rmtree(hermes.home / "hermes-ui", ignore_errors=True)  # An earlier test may have left remote mode on.
    hermes.model.reset()
    yield hermes
    hermes.model.reset()


@pytest.fixture
def make_hermes(tmp_path_factory):
    """`make_hermes(generation, config={...}, start=True)` gives a Hermes of this test's own.

    With `start=False` it is a complete home with a CLI and no gateway, and costs no time.
    """
    with contextlib.ExitStack() as stack:

        def make(generation="0.22", config=None, start=True):
            hermes = QuickHermes(tmp_path_factory.mktemp(f"own-{generation}-"), generation, config)
            stack.callback(hermes.close)
            if start:
                hermes.start()
            return hermes

        yield make


@pytest.fixture
def make_server(tmp_path_factory, make_hermes):
    """`make_server(on, *flags, env={...})` starts a server of this test's own, and fails the test on a traceback.

    `on` is a Hermes, running or not, or the path of a home, whose parent becomes HOME; there is then no `hermes`
    command. Without it the home is empty. A value of None in `env` removes that variable. Unless a `python`
    is named, the server is forked from one that has imported it.
    """
    with contextlib.ExitStack() as stack:

        def make(on=None, *flags, env=None, python=None):
            kind = Server if python else QuickServer
            if isinstance(on, Hermes):
                home, python = on.home, python or python_for(on.generation)
                base = {**on.env, "API_SERVER_PORT": on.port}
            else:
                home = on or tmp_path_factory.mktemp("bare-") / ".hermes"
                home.mkdir(parents=True, exist_ok=True)
                base = {"HOME": str(home.parent), "HERMES_HOME": str(home), "PATH": os.defpath, "LANG": "C.UTF-8"}
            variables = {name: str(value) for name, value in {**base, **(env or {})}.items() if value is not None}
            log = tmp_path_factory.mktemp("server-") / "output.log"
            server = kind(home, variables, log, flags, python or sys.executable)
            stack.callback(server.close)
            return server.start()

        yield make


@pytest.fixture
def server(hermes, make_server):
    """A server on `hermes`, with a new ui.db and an empty first space."""
    for folder in (hermes.home / "hermes-ui", hermes.root / "hermes-workspace"):
        shutil.rmtree(folder, ignore_errors=True)
    return make_server(hermes)


@pytest.fixture(scope="session")
def playwright():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=TIMEOUT * 500)
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="session")
def browser(playwright):
    with contextlib.closing(launch(playwright)) as chromium:
        yield chromium


@pytest.fixture
def make_context(browser, request):
    """`make_context(phone=False, **playwright_options)` gives another device. An uncaught page error fails the test."""
    # With no graphics card, blur and animation cost more than the page itself. It has neither under reduced motion.
    moving = SCREENSHOTS or request.node.get_closest_marker("motion")
    with contextlib.closing(Contexts(browser, reduced_motion="no-preference" if moving else "reduce")) as contexts:
        yield contexts


@pytest.fixture
def page(make_context):
    """A blank desktop page, 1440x900. Load the app with `server.open(page, route)`."""
    return make_context().new_page()


@pytest.fixture
def phone(make_context):
    """A blank phone page, 390x844 with touch, in a context of its own."""
    return make_context(phone=True).new_page()
