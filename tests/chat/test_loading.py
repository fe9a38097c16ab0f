"""A gateway that answers while it is still importing its agent."""

import json

import pytest

from .helpers import shown

pytestmark = pytest.mark.generation("0.22")
RACE = "cannot import name 'AIAgent' from partially initialized module 'run_agent'"
PLUGIN = """
import json
from pathlib import Path


def register(ctx):
    from gateway.platforms.api_server import APIServerAdapter

    create, plan = APIServerAdapter._create_agent, Path(__file__).with_name("faults.json")

    def create_or_fail(self, *args, **options):
        faults = json.loads(plan.read_text())
        if not faults:
            return create(self, *args, **options)
        plan.write_text(json.dumps(faults[1:]))
        if "stored" in faults[0]:
            self._ensure_session_db().append_message(options["session_id"], "user", faults[0]["stored"])
        raise ImportError(faults[0]["error"])

    APIServerAdapter._create_agent = create_or_fail
"""


def test_a_run_that_lost_the_race_is_started_again_unless_that_would_double_it(make_hermes, make_server, generation):
    hermes = make_hermes(generation, {"plugins": {"enabled": ["racing"]}}, start=False)
    folder = hermes.home / "plugins/racing"
    folder.mkdir(parents=True)
    (folder / "plugin.yaml").write_text("name: racing\n")
    (folder / "__init__.py").write_text(PLUGIN)
    plan = folder / "faults.json"
    plan.write_text("[]")
    hermes.start()
    server = make_server(hermes)

    def chat(prompt, *faults):
        plan.write_text(json.dumps(faults))
        events = server.chat(prompt)
        return events, json.loads(plan.read_text())

    events, unused = chat("early", {"error": RACE})
    assert (events.types[-1], unused, len(hermes.model.sent("early"))) == ("done", [], 1)
    assert shown(server, events.session_id) == ["early", "Echo: early"]
    assert [row["content"] for row in hermes.rows(events.session_id)] == ["early", "Echo: early"]

    for prompt, fault in (
        ("broken", {"error": "No module named 'openai'"}),
        ("late", {"error": RACE, "stored": "late"}),
    ):
        events, unused = chat(prompt, fault, {"error": "a second run"})
        assert (events.types[-1], events[-1]["message"], len(unused)) == ("error", fault["error"], 1)
        assert shown(server, events.session_id) == [prompt, ""]
