"""Chat's routes."""

from __future__ import annotations

from ..core import Core
from ..errors import ApiError, Conflict, Invalid
from ..hermes import Profile
from ..hermes.models import EFFORTS, aliases, context_window
from ..http import Json, Reply, Request, Route, long_json_reply, sse_reply
from . import approvals, controls, stream
from .intake import complete
from .service import Chats
from .types import CHOICES, Send, Turn

PAGE = 30
MAX_PAGE = 5000
MAX_BODY = 16 * 1024 * 1024
MAX_REQUEST_ID = 200
MAX_ATTACHMENTS = 50


def _profile(request: Request, core: Core) -> Profile:
    return core.hermes.profile(request.optional("agent", str) or request.query.get("agent"))


def _choices(request: Request) -> dict[str, str | None]:
    return {name: request.optional(name, str) or None for name in CHOICES if name in request.json()}


def _accepted(turn: Turn) -> Json:
    return {"stream_id": turn.id, "session_id": turn.chat_id, "queued": turn.state == "queued"}


def _last_user_entry(request: Request) -> str:
    entries = [entry for entry in request.optional("messages", list) or [] if isinstance(entry, dict)]
    content = next((entry.get("content") for entry in reversed(entries) if entry.get("role") == "user"), "")
    if isinstance(content, list) and all(
        isinstance(part, dict) and isinstance(part.get("text"), str) for part in content
    ):
        content = "\n".join(part["text"] for part in content)
    if not isinstance(content, str):
        raise Invalid(
            "The last user entry of `messages` must hold only text. Upload a file, and name it in `attachments`."
        )
    return content


def start(request: Request, core: Core) -> Json:
    """Takes `{message, session_id?, request_id?, workspace?, model?, reasoning_effort?, personality?,
    base_system_prompt?, attachments?, replace?, agent?}`, or `messages`, whose last user entry is the message. Gives
    `{stream_id, session_id, queued}`.
    """
    request.json(MAX_BODY)
    request_id, paths = request.optional("request_id", str) or None, request.strings("attachments")
    if len(request_id or "") > MAX_REQUEST_ID or len(paths) > MAX_ATTACHMENTS:
        raise Invalid(
            f"`request_id` holds at most {MAX_REQUEST_ID} characters, and `attachments` {MAX_ATTACHMENTS} paths."
        )
    send = Send(
        text=request.optional("message", str) or _last_user_entry(request),
        chat_id=request.optional("session_id", str),
        request_id=request_id,
        choices=_choices(request),
        base_system_prompt=request.optional("base_system_prompt", str),
        attachments=[{"kind": "attachment", "path": path} for path in paths],
        replace=request.optional("replace", str),
    )
    return _accepted(core.use(Chats).send(_profile(request, core), send))


def follow(request: Request, core: Core) -> Reply:
    """`?stream_id=`. The turn's events as SSE, from the first or after `Last-Event-ID`."""
    chats = core.use(Chats)
    last = request.headers.get("Last-Event-ID", "0")
    if not last.isdecimal() or len(last) > 9:
        raise Invalid("`Last-Event-ID` must be the id of one of this stream's events.")
    return sse_reply(stream.frames(chats, controls.known_turn(chats, request.arg("stream_id")).id, int(last)))


def status(request: Request, core: Core) -> Json:
    """`?stream_id=`. Gives `{active, state}`; a queued turn is active."""
    turn = core.use(Chats).store.turn(request.arg("stream_id"))
    return {"active": bool(turn and turn.state in ("queued", "running")), "state": turn and turn.state}


def cancel(request: Request, core: Core) -> Json:
    """Takes `{stream_id}` and stops that turn, keeping all so far. Gives `{stopping}`: false if it had ended."""
    return {"stopping": controls.halt(core.use(Chats), request.field("stream_id", str), "stopped")}


def pause(request: Request, core: Core) -> Json:
    """As cancel, and the chat's queue waits until the next message or resume."""
    return {"stopping": controls.halt(core.use(Chats), request.field("stream_id", str), "paused")}


def resume(request: Request, core: Core) -> Json:
    """Takes `{session_id, text?}` and asks Hermes to go on. Gives what start gives."""
    text = request.optional("text", str) or ""
    return _accepted(controls.resume(core.use(Chats), _profile(request, core), request.field("session_id", str), text))


def steer(request: Request, core: Core) -> Json:
    """Takes `{stream_id, text}`. Gives `{steered}`. Text that the turn does not take becomes the next message."""
    turn = controls.steer(core.use(Chats), request.field("stream_id", str), request.field("text", str))
    return {"steered": False, **_accepted(turn)} if turn else {"steered": True}


def approve(request: Request, core: Core) -> Json:
    """Takes `{stream_id, approval_id, choice}`. 409 unless that approval is the one that Hermes would resolve."""
    chats = core.use(Chats)
    approval_id, choice = request.field("approval_id", str), request.field("choice", str)
    run = chats.run(controls.known_turn(chats, request.field("stream_id", str)).id)
    if not run or run.closed:
        raise Conflict("That reply is over, and its approval with it.", "approval_not_pending")
    approvals.answer(run, approval_id, choice)
    return {"choice": choice}


def aside(request: Request, core: Core) -> Json:
    """Takes `{session_id, message}` and asks it in a hidden chat that knows this one. Gives what start gives."""
    chat_id, text = request.field("session_id", str), request.field("message", str)
    return _accepted(controls.aside(core.use(Chats), _profile(request, core), chat_id, text))


def fork(request: Request, core: Core) -> Json:
    """Takes `{session_id, message_id}` and shows a new branch that ends there. Gives `{session_id, branch}`."""
    chat = controls.fork(
        core.use(Chats), _profile(request, core), request.field("session_id", str), request.field("message_id", str)
    )
    return {"session_id": chat.id, "branch": chat.head}


def switch(request: Request, core: Core) -> Json:
    """Takes `{session_id, branch}` and makes that branch the one that is shown and continued."""
    chat = controls.switch(
        core.use(Chats), _profile(request, core), request.field("session_id", str), request.field("branch", str)
    )
    return {"session_id": chat.id, "branch": chat.head}


def edit_queued(request: Request, core: Core) -> Json:
    """Takes `{text}` for a message that still waits; 409 once it has gone."""
    controls.edit_queued(core.use(Chats), request.params["id"], request.field("text", str))
    return {}


def remove_queued(request: Request, core: Core) -> Json:
    """Removes a message that still waits; 409 once it has gone."""
    controls.edit_queued(core.use(Chats), request.params["id"], None)
    return {}


def _abilities(chats: Chats, profile: Profile) -> Json:
    try:
        has = profile.gateway.abilities()
    except ApiError:
        return dict.fromkeys(("steer", "model", "effort", "live_reasoning"), False)
    plugin = chats.plugin.active(profile)
    return {
        "steer": has.steer or plugin,
        "model": has.model_options or bool(aliases(profile)),
        "effort": has.model_options,
        "live_reasoning": plugin and has.live_reasoning,
    }


def _state(chats: Chats, profile: Profile, session_id: str | None) -> Json:
    state: Json = {
        "queue": [],
        "paused": False,
        "todos": [],
        "asides": [],
        "settings": dict.fromkeys(CHOICES),
        "can": _abilities(chats, profile),
    }
    if not session_id:
        return {**state, "context": {"tokens": None, "window": context_window(profile, None)}}
    chat, view = chats.chat(profile, session_id), chats.view(profile, session_id)
    return {
        **state,
        "queue": [
            {"id": turn.id, "text": turn.text, "request_id": turn.request_id}
            for turn in chats.store.queue(chat)
            if not turn.follows
        ],
        "paused": chats.scheduler.paused(chat),
        "todos": view.todos(),
        "context": view.context(),
        "settings": {**state["settings"], **chat.choices},
        "asides": [one.id for one in chats.store.family(chat)[1:]],
    }


def state(request: Request, core: Core) -> Json:
    """`?session_id=`. Gives `{queue, paused, todos, context, settings, asides, can}`; without an id, those of a new
    chat.
    """
    return _state(core.use(Chats), core.profile(request), request.query.get("session_id"))


def choose(request: Request, core: Core) -> Json:
    """Takes `{session_id, model?, reasoning_effort?, personality?, workspace?}` for the chat's next replies; null
    resets one.
    """
    chats, profile, choices = core.use(Chats), _profile(request, core), _choices(request)
    chats.choices.check(profile, choices)
    with chats.changes:
        chat = chats.chat(profile, request.field("session_id", str))
        complete(chats, profile, chat, Send("", chat.id, choices=choices))
        chats.store.save(chat)
    core.changed("chat/state")
    return _state(chats, profile, chat.id)


def models(request: Request, core: Core) -> Json:
    """Gives `{models: [{id, provider, labels}], default, efforts, typed}`, and for `?q=` the `suggestion` nearest to a
    mistyped id.
    """
    choices, profile = core.use(Chats).choices, core.profile(request)
    typed = bool(choices.any_model(profile))
    return {
        "models": choices.models(profile),
        "default": profile.model(),
        "efforts": list(EFFORTS) if typed else [],
        "typed": typed,
        "suggestion": choices.suggestion(profile, request.query.get("q")),
    }


def personalities(request: Request, core: Core) -> Json:
    """Gives `{personalities: [{name, prompt}]}`: the UI's own, and those in Hermes's config."""
    known = core.use(Chats).choices.personalities(core.profile(request))
    return {"personalities": [{"name": name, "prompt": prompt} for name, prompt in known.items()]}


def messages(request: Request, core: Core) -> Json:
    """`?limit=&cursor=&around=`. Gives `{session_id, messages, next, run}`: the newest page, oldest first, with a
    running turn. `around`, a search hit's row or a message's id, reaches back to that message and names it in `found`.
    """
    chats, profile = core.use(Chats), core.profile(request)
    limit, around = request.number("limit", PAGE, 1, MAX_PAGE), request.query.get("around", "")
    chat = chats.chat(profile, request.params["id"])
    if around:
        controls.reveal(chats, profile, chat, around)
    chats.watch(profile, chat)
    return chats.view(profile, chat.id).page(limit, request.query.get("cursor", ""), around)


def tool(request: Request, core: Core) -> Reply:
    """Gives a tool call's whole `{args, result, diff}`."""
    part = core.use(Chats).view(core.profile(request), request.params["id"]).tool(request.params["call_id"])
    return long_json_reply({name: part[name] for name in ("args", "result", "diff")})


def health(request: Request, core: Core) -> Json:
    """Takes `{session_id}`. Gives `{hermes_messages, journal_messages, context_messages, history, repaired}`."""
    return core.use(Chats).view(_profile(request, core), request.field("session_id", str)).health()


ROUTES = [
    Route("POST", "/api/chat/start", start),
    Route("GET", "/api/chat/stream", follow),
    Route("GET", "/api/chat/stream/status", status),
    Route("POST", "/api/chat/cancel", cancel),
    Route("POST", "/api/chat/pause", pause),
    Route("POST", "/api/chat/resume", resume),
    Route("POST", "/api/chat/steer", steer),
    Route("POST", "/api/chat/approve", approve),
    Route("POST", "/api/chat/aside", aside),
    Route("POST", "/api/chat/fork", fork),
    Route("POST", "/api/chat/branch", switch),
    Route("PATCH", "/api/chat/queue/{id}", edit_queued),
    Route("DELETE", "/api/chat/queue/{id}", remove_queued),
    Route("GET", "/api/chat/state", state),
    Route("PATCH", "/api/chat/state", choose),
    Route("GET", "/api/chat/models", models),
    Route("GET", "/api/chat/personalities", personalities),
    Route("GET", "/api/sessions/{id}/messages", messages),
    Route("GET", "/api/sessions/{id}/tools/{call_id}", tool),
    Route("POST", "/api/session/health", health),
]
