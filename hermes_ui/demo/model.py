"""A local OpenAI-compatible model that follows scripts, for the demo and the tests."""

from __future__ import annotations

import re
import secrets
import threading
import time
from dataclasses import dataclass
from typing import Sequence

from ..slices import slices
from .steps import Fail, Gate, ModelRequest, Parallel, Step, Text, Think, Tool, Usage
from .wire import Answer, ModelServer

# Tools that Hermes 0.22 renamed.
_RENAMED = {"todo": "todo_list", "cronjob": "cronjob_manage", "process": "process_manage"}
_ECHO: Sequence[Step] = (lambda request: f"Echo: {request.prompt}",)


@dataclass
class _Script:
    prompt: str
    steps: Sequence[Step]
    side: bool

    def rank(self, request: ModelRequest) -> tuple[int, int] | None:
        """How well this script fits. Hermes joins an unanswered message to the next, so the last words weigh most."""
        if self.side == bool(request.tools):
            return None
        pattern = rf"(?<![A-Za-z0-9]){re.escape(self.prompt)}(?![A-Za-z0-9])"
        ends = [match.end() for match in re.finditer(pattern, request.text if self.side else request.prompt)]
        return (ends[-1], len(self.prompt)) if ends else None


class ScriptedModel:
    """Answers each prompt by its script, or by `fallback`, and keeps every request."""

    def __init__(self) -> None:
        self.fallback = _ECHO
        self.requests: list[ModelRequest] = []
        self.side_requests: list[ModelRequest] = []
        self._scripts: list[_Script] = []
        self._resume: dict[str, tuple[Sequence[Step], int]] = {}
        self._server = ModelServer(self._respond)
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        self.url = f"{self.origin}/v1"
        threading.Thread(target=self._server.serve_forever, args=(0.05,), name="scripted-model", daemon=True).start()

    def script(self, prompt: str, *steps: Step, side: bool = False) -> str:
        """Follow `steps` in every turn whose user message holds the words `prompt`, and return `prompt`.

        With `side`, the script is for Hermes's side tasks (a title, a summary, an image's description), which
        are the requests without tools, and `prompt` may be anywhere in them.
        """
        self._scripts.insert(0, _Script(prompt, steps, side))
        return prompt

    def sent(self, prompt: str) -> list[ModelRequest]:
        """The requests of the turns whose user message holds `prompt`, oldest first."""
        return [request for request in self.requests if prompt in request.prompt]

    def reset(self) -> None:
        """Open every gate, and forget the scripts and requests."""
        for script in self._scripts:
            for step in script.steps:
                if isinstance(step, Gate):
                    step.release()
        self.fallback = _ECHO
        self._scripts, self._resume, self.requests, self.side_requests = [], {}, [], []

    def close(self) -> None:
        self.reset()
        self._server.shutdown()
        self._server.server_close()

    def _position(self, request: ModelRequest) -> tuple[Sequence[Step], int]:
        """The script for this request and the step to go on from, which the id of the last tool call tells."""
        for message in reversed(request.turn):
            if position := self._resume.get(message.get("tool_call_id", "")):
                return position
        ranked = [(rank, script) for script in self._scripts if (rank := script.rank(request))]
        if ranked:
            return max(ranked, key=lambda pair: pair[0])[1].steps, 0
        return (self.fallback if request.tools else [_side_answer(request)]), 0

    def _respond(self, request: ModelRequest, answer: Answer) -> None:
        (self.requests if request.tools else self.side_requests).append(request)
        steps, start = self._position(request)
        for index, source in enumerate(steps[start:] or ["Done."], start):
            step = source(request) if callable(source) else source
            if isinstance(step, (str, Text)):
                _stream(Text(step) if isinstance(step, str) else step, answer)
            elif isinstance(step, Usage):
                answer.usage = step
            elif isinstance(step, Gate):
                step.reached.set()
                step.released.wait()
            elif isinstance(step, Fail):
                if step.times != 0:
                    step.times = step.times and step.times - 1
                    answer.fail(step)
                    return
            else:
                for tool in step.tools if isinstance(step, Parallel) else [step]:
                    call_id = f"call_{secrets.token_hex(8)}"
                    self._resume[call_id] = (steps, index + 1)
                    offered = _as_offered(tool, request.tools)
                    answer.call(call_id, offered.name, offered.arguments)
                break
        answer.finish()


def _stream(step: Text, answer: Answer) -> None:
    words = re.findall(r"\s*\S+|\s+", step.text)
    began = time.monotonic()
    for count, chunk in enumerate(slices(words, step.words)):
        if step.pace:
            time.sleep(max(0.0, began + count * step.pace - time.monotonic()))
        field = "reasoning_content" if isinstance(step, Think) else "content"
        answer.write(field, "".join(chunk))


def _as_offered(tool: Tool, offered: list[str]) -> Tool:
    """The call in the form that this Hermes takes: 0.22 keeps most tools behind `tool_call`."""
    if tool.name in offered:
        return tool
    name = _RENAMED.get(tool.name, tool.name)
    if name in offered or "tool_call" not in offered:
        return Tool(name, **tool.arguments)
    return Tool("tool_call", name=name, arguments=tool.arguments)


def _side_answer(request: ModelRequest) -> str:
    if "title" in request.system.lower():
        opening = re.sub(r"^User: |\s*(\nAssistant:|\[Attached file:).*", "", request.prompt, flags=re.DOTALL)
        return " ".join(opening.split()[:8])
    if "image_url" in str(request.messages):
        return "A scripted description of the image."
    return "A scripted summary of the conversation so far."
