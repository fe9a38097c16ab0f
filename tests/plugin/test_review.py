"""0.19 looks a chat over after a turn, under the chat's own id and with the plugin's hooks."""

import uuid

import pytest

from hermes_ui.plugin.layout import NOTE, notes_folder
from tests.support import Gate, wait_for
from tests.support.restoring import restoring


@pytest.mark.plugin
@pytest.mark.generation("0.19")
def test_a_note_waits_for_the_users_next_turn_and_not_for_hermess_review(hermes):
    session_id, gate = uuid.uuid4().hex, Gate()
    hermes.model.script("first", gate, "One.")

    def start(prompt):
        hermes.api.post("/v1/runs", {"input": prompt, "session_id": session_id})

    with restoring(hermes):
        config = hermes.home / "config.yaml"
        config.write_text(config.read_text().replace("  nudge_interval: 0", "  nudge_interval: 1"))
        start("first")
        gate.wait()
    note = notes_folder(hermes.home, session_id) / f"1{NOTE}"
    note.parent.mkdir(parents=True)
    note.write_text("Kept: Ada")
    gate.release()
    review = wait_for(lambda: hermes.model.sent("Review the conversation"))[0]
    assert "Kept: Ada" not in review.text
    start("second")
    assert "Kept: Ada" in wait_for(lambda: hermes.model.sent("second"))[0].prompt
