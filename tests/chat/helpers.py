"""Short ways to look at a chat."""

from tests.support import wait_for


def messages(server, session_id, **query):
    return server.get(f"/api/sessions/{session_id}/messages", **query)["messages"]


def words(message):
    return "|".join(part.get("text", part.get("name", "")) for part in message["parts"] if part["kind"] != "reasoning")


def shown(server, session_id):
    """Each message's text and tool names."""
    return [words(message) for message in messages(server, session_id, limit=500)]


def sent(hermes, prompt):
    """What the model was given for a prompt, without the system message."""
    return hermes.model.sent(prompt)[0].texts("user", "assistant", "tool")


def idle(server, session_id):
    def settled():
        # The queue first: a message leaves it only as its run begins.
        if server.get("/api/chat/state", session_id=session_id)["queue"]:
            return None
        page = server.get(f"/api/sessions/{session_id}/messages")
        return page["run"] is None and page

    return wait_for(settled)["messages"]


def read_until(stream, text):
    while text not in stream.seen.text:
        stream.until("token")


def converse(server, *prompts, session_id=None):
    for prompt in prompts:
        events = server.chat(prompt, session_id=session_id)
        assert events.types[-1] == "done", events[-1]
        session_id = events.session_id
    return session_id
