"""What the user does to a chat besides sending: stop, steer, queue, fork, switch, ask aside."""

from __future__ import annotations

from contextlib import suppress

from ..errors import Conflict, Invalid, NotFound
from ..hermes import Profile
from ..hermes.session import is_row_id, session_of_row
from .branches import branch_off, new_session_id, position
from .history import flatten
from .intake import complete, deal
from .service import Chats
from .types import Chat, Outgoing, Send, Turn

RESUME = "Continue from where you left off."
ASIDE = (
    "The newest message is a side question. Answer only that, briefly. The earlier work goes on elsewhere: "
    "do not continue it, and change nothing unless the question asks you to."
)


def known_turn(chats: Chats, stream_id: str) -> Turn:
    turn = chats.store.turn(stream_id)
    if not turn:
        raise NotFound("There is no such `stream_id`. Its message may have been removed.", "unknown_stream")
    return turn


def halt(chats: Chats, stream_id: str, how: str) -> bool:
    """Stop or pause a turn; one that still waits is removed. Gives whether there was anything to stop."""
    with chats.changes:
        turn = known_turn(chats, stream_id)
        if turn.state == "queued":
            edit_queued(chats, stream_id, None)
            return True
        # In a channel, the next speaker may have begun since the user pressed Stop.
        run = next((run for run in chats.live() if run.turn.round == turn.round), None)
        if run:
            run.stop(how)
        return run is not None


def steer(chats: Chats, stream_id: str, text: str) -> Turn | None:
    """Send text into a running turn. Gives the turn that it became instead, if the run is over."""
    if not text.strip():
        raise Invalid("`text` is empty.")
    with chats.changes:  # a run closes under this lock, so the steer is either in it or sent after it
        turn, run = known_turn(chats, stream_id), chats.run(stream_id)
        if run and not run.closed:
            chats.store.touch(turn)  # the journal bears a full disk silently, and this refuses the steer instead
            run.put({"kind": "steer", "text": text.strip()})
            run.inbox.put({"event": "user.steer", "text": text.strip()})
            return None
        return chats.send(chats.core.hermes.profile(turn.agent), Send(text, turn.chat_id), urgent=True)


def resume(chats: Chats, profile: Profile, chat_id: str, text: str) -> Turn:
    with chats.changes:
        chat = chats.chat(profile, chat_id)
        chats.require_idle(chat)
        latest = chats.store.latest(chat)
        speakers = latest.options.get("unheard", []) if latest and latest.state == "paused" else []
        return chats.send(profile, Send(f"{text.strip()}\n\n{RESUME}".strip(), chat_id, speakers=speakers))


def edit_queued(chats: Chats, stream_id: str, text: str | None) -> None:
    """None removes the message."""
    with chats.changes:
        turn = known_turn(chats, stream_id)
        if turn.state != "queued":
            raise Conflict("That message has already gone to Hermes.", "already_sent")
        if text is None:
            chats.store.drop(turn)
            if not turn.follows:
                chats.store.drop_round(turn)
        elif not text.strip() and not turn.options["attachments"]:
            raise Invalid("`text` is empty. Remove the message instead.")
        else:
            _reword(chats, turn, text)
        chats.changes.notify_all()
    chats.core.changed("chat/state")


def _reword(chats: Chats, turn: Turn, text: str) -> None:
    """In a channel, the new words may ask other speakers."""
    if turn.follows:
        raise Invalid("That is a later speaker's turn, which has no text. Edit the message that it answers.")
    send = Send(text, turn.chat_id)
    if turn.speaker:
        profile = chats.core.hermes.profile(turn.agent)
        complete(chats, profile, chats.chat(profile, turn.chat_id), send)
    turn.text = text
    with chats.store.db.transaction():
        chats.store.drop_round(turn)
        for one in deal(turn, send.speakers):
            chats.store.save(one)


def fork(chats: Chats, profile: Profile, chat_id: str, message_id: str) -> Chat:
    with chats.changes:
        chat = chats.chat(profile, chat_id)
        chats.require_idle(chat)
        transcript = chats.view(profile, chat.id).transcript
        messages = transcript.all()
        branch_off(chats.store, chat, transcript, messages, position(messages, message_id) + 1)
    chats.announce(chat)
    return chat


def switch(chats: Chats, profile: Profile, chat_id: str, branch: str) -> Chat:
    with chats.changes:
        chat = chats.chat(profile, chat_id)
        chats.require_idle(chat)
        if branch not in (chat.id, *(known.session_id for known in chats.store.branches(chat))):
            raise NotFound("This chat has no such branch.")
        chat.head = branch
        chats.store.save(chat)
    chats.announce(chat)
    return chat


def reveal(chats: Chats, profile: Profile, chat: Chat, hit: str) -> None:
    """Switch to the branch that holds a search hit, a row or a message, unless the one that is shown has it too."""
    if is_row_id(hit):
        branch = session_of_row(profile.state, int(hit)) or chat.head
    else:
        turn = chats.store.turn(hit.rpartition("-")[0])
        branch = (turn and turn.session_id) or chat.head
    inherited = any(hit in (str(message.get("row")), message["id"]) for message in chats.store.prefix(chat))
    if branch != chat.head and not inherited:
        with suppress(Conflict, NotFound):
            switch(chats, profile, chat.id, branch)


def aside(chats: Chats, profile: Profile, chat_id: str, text: str) -> Turn:
    """A chat of its own that knows all of this one, a running reply included, and adds nothing to it."""
    if not text.strip():
        raise Invalid("The side question is empty.")
    with chats.changes:
        owner = chats.chat(profile, chat_id)
        inherited, messages = chats.view(profile, owner.id).transcript.context()
        run = chats.run_in(owner)
        history = flatten([*messages, *(run.messages() if run else [])], inherited)
        session_id = new_session_id()
        with chats.store.db.transaction():
            chats.store.save(owner)
            chats.adopt(
                Chat(profile.name, session_id, session_id, owner.choices, owner.aside_of or owner.id), [], history
            )
        return chats.send(profile, Send(text, session_id))


def mark_aside(chats: Chats, outgoing: Outgoing) -> None:
    chat = chats.store.chat_of(outgoing.profile.name, outgoing.chat_id)
    if chat and chat.aside_of:
        outgoing.instructions.append(ASIDE)
