"""A realistic Hermes home, made from a seed."""

import itertools
import json
import random
import subprocess
import time
from dataclasses import dataclass

from tests.support import REPO, tool_rows

RARE_WORD = "quokka"
"""In five chats of any home, never near their start."""
RARE_CHINESE = "袋鼠"
"""Likewise, where some chats are in Chinese."""


@dataclass(frozen=True)
class Size:
    chats: int
    long_chat: int = 0
    skills: int = 0
    jobs: int = 0
    log_megabytes: int = 0
    files: int = 0
    chinese: bool = False
    """Whether every second chat is."""


def usual(scale):
    return Size(*(scale * count for count in (500, 500, 100, 20, 5, 5000)))


class Prose:
    """Made-up words, whose frequencies fall off as those of a language do."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        syllables = [first + second for first in "bdfgklmnprstv" for second in "aeiou"]
        self.vocabulary = ["".join(self.random.choices(syllables, k=1 + rank % 3)) for rank in range(5000)]
        self._weights = list(itertools.accumulate(1 / rank for rank in range(1, 5001)))

    def words(self, count):
        return self.random.choices(self.vocabulary, cum_weights=self._weights, k=count)

    def sentence(self, count):
        return " ".join(self.words(count)).capitalize() + "."

    def reply(self):
        blocks = [self.sentence(self.random.randint(20, 60)) for _ in range(self.random.randint(1, 3))]
        extras = [
            "\n".join(f"- **{self.sentence(2)}** {self.sentence(8)}" for _ in range(3)),
            "```python\n" + "\n".join("{} = {}({})".format(*self.words(3)) for _ in range(6)) + "\n```",
            self.sentence(12),
        ]
        return "\n\n".join([*blocks, self.random.choice(extras)])

    def dialogue(self, messages):
        """Rows for this many messages. One reply in five runs a tool first."""
        for turn in range(messages // 2):
            yield self.sentence(self.random.randint(5, 25))
            if turn % 5 == 2:
                result = {"output": self.sentence(80), "exit_code": 0, "error": None}
                yield from tool_rows("terminal", {"command": f"grep -r {self.words(1)[0]} ."}, result)
            yield self.reply()


class ChineseProse(Prose):
    """Words of one to three characters, with no space between them."""

    def __init__(self, seed):
        super().__init__(seed)
        characters = [chr(code) for code in range(0x4E00, 0x4E00 + 3000)]
        self.vocabulary = ["".join(self.random.choices(characters, k=1 + rank % 3)) for rank in range(5000)]

    def sentence(self, count):
        return "".join(self.words(count)) + "。"


def fill(hermes, size, seed):
    """Fill a home whose gateway has not started. The chats are `chat-0` (the newest), `chat-1`, ... and `long`."""
    prose, now = Prose(seed), time.time()
    languages = [prose, ChineseProse(seed) if size.chinese else prose]
    with hermes.state() as state:
        if size.long_chat:
            rows = [*prose.dialogue(size.long_chat), *_last_turn(prose)]
            state.session(rows, id="long", title="A long chat", started_at=now - 86400)
        rare = {size.chats * fifth // 5 for fifth in range(5)}
        for number in reversed(range(size.chats)):
            language = languages[number % 2]
            rows = list(language.dialogue(10))
            rows[-1] += f" {RARE_WORD}{f' 一只{RARE_CHINESE}' * size.chinese}" * (number in rare)
            state.session(
                rows,
                id=f"chat-{number}",
                title=f"{language.sentence(4)[:-1]} {number}",
                source=prose.random.choice(["cli", "api_server", "telegram"]),
                started_at=now - 60 - number * 60 * 86400 / size.chats,
                input_tokens=prose.random.randint(5000, 90000),
                output_tokens=prose.random.randint(200, 4000),
            )
    for number in range(size.skills):
        front = f"---\nname: skill-{number}\ndescription: {prose.sentence(12)}\n---\n"
        _write(hermes.home / f"skills/group-{number % 12}/skill-{number}/SKILL.md", front + prose.reply() * 5)
    for number in range(size.files):
        # A fifth are in one folder, which has at least a page of them.
        folder = "inbox" if number % 5 == 4 else f"project-{number % 10}/part-{number // 10 % 20}"
        folder = folder if number >= 50 or folder == "inbox" else "."
        _write(hermes.root / f"hermes-workspace/{folder}/file-{number}.py", f"# {prose.sentence(30)}\n")
    figures = (f"{prose.words(1)[0]},{number},{prose.random.random():.3f}\n" for number in range(size.files))
    _write(hermes.root / "hermes-workspace/figures.csv", "name,count,share\n" + "".join(figures))
    _write(hermes.home / "memories/MEMORY.md", "\n§\n".join(prose.sentence(20) for _ in range(12)))
    log = _log(prose, size.log_megabytes)
    _write(hermes.home / "logs/agent.log", log)
    _write(hermes.root / "hermes-workspace/build.log", log)
    if size.files:
        _commit(hermes, hermes.root / "hermes-workspace/project-0")
    if size.jobs:
        _add_jobs(hermes, size.jobs, prose.reply())


def _last_turn(prose):
    """A turn that runs a tool and makes an artifact."""
    drawing = '```svg\n<svg viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></svg>\n```'
    return [prose.sentence(8), *tool_rows("terminal", {"command": "ls"}, {"output": "figures.csv"}), drawing]


def _commit(hermes, project):
    """Make it a repository, with one file changed since."""
    git = ["git", "-c", "user.name=Bench", "-c", "user.email=bench@localhost"]
    for command in (["init"], ["add", "."], ["commit", "-m", "Begin"]):
        subprocess.run([*git, *command], cwd=project, env=hermes.env, check=True, capture_output=True)
    _write(project / "part-5/file-50.py", "# Changed.\n")


def _add_jobs(hermes, count, answer):
    """Each has a week of runs behind it, and none is due within a day."""
    shared = {"prompt": "Report.", "answer": answer, "paused": False}
    jobs = [{"name": f"Job {number}", "schedule": f"every {number + 24}h", **shared} for number in range(count)]
    script = [hermes.cli.with_name("python"), "-I", REPO / "hermes_ui/demo/past_jobs.py"]
    subprocess.run(script, input=json.dumps(jobs), text=True, env=hermes.env, check=True)


def _log(prose, megabytes):
    stamp = time.strftime("%Y-%m-%d %H:%M:%S,000")
    levels = ["INFO"] * 18 + ["WARNING", "ERROR"]
    lines = "".join(f"{stamp} {prose.random.choice(levels)} agent.loop: {prose.sentence(14)}\n" for _ in range(1000))
    return lines * (megabytes * 1_000_000 // len(lines))


def _write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
