"""Which home, key and command a profile has, and what is left of one that is deleted."""

import os

import pytest

from hermes_ui import app, skills
from hermes_ui.attachments.uploads import Uploads
from hermes_ui.config import Options
from hermes_ui.core import Core
from hermes_ui.decks import media, store
from hermes_ui.errors import Conflict, Forbidden
from hermes_ui.hermes import Hermes, install, profiles
from hermes_ui.hermes.usage import Tallies
from hermes_ui.paths import Guard
from hermes_ui.spaces import Spaces


def write(path, text="x"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def test_with_a_profile_as_the_home_commands_go_to_that_profile(own):
    work = write(own.home / "profiles/work/config.yaml", "model: {default: mine}\n").parent
    hermes = Hermes(Options(home=work, env=own.env, cli=own.cli))
    assert hermes.default.cli("config", "path").output.strip() == str(work / "config.yaml")
    with pytest.raises(Conflict, match="names the profile work"):
        profiles.check_name(hermes, "luna")


@pytest.mark.parametrize(("served", "other"), [("srv", ".hermes"), ("root/profiles/work", "root")])
def test_a_home_that_is_not_served_keeps_its_keys_closed(tmp_path, served, other):
    core = Core(Options(tmp_path / served, {"HOME": str(tmp_path)}), app.FEATURES)
    core.use(Spaces).add(tmp_path)
    for name in ("auth.json", "state.db", "profiles/luna/auth.json", "mcp-tokens/a.json"):
        with pytest.raises(Forbidden):
            Guard(core).file(write(tmp_path / other / name))
    assert Guard(core).file(write(tmp_path / served / "skills/a/SKILL.md"))


@pytest.mark.generation("0.22")
def test_the_api_is_found_where_hermes_puts_it_behind_variables(own, profile, ask_hermes):
    (own.home / ".env").write_text("MINE=a-key-of-more-than-16-letters\nBASE=1864\nAPI_SERVER_PORT=${BASE}2\n")
    own.configure({"platforms": {"api_server": {"enabled": True, "extra": {"key": "${MINE}"}}}})
    key, port = ask_hermes("""
from hermes_cli.env_loader import load_hermes_dotenv
load_hermes_dotenv()
import os
from gateway.config import Platform, load_gateway_config
answer = load_gateway_config().platforms[Platform.API_SERVER].extra["key"], os.environ["API_SERVER_PORT"]
""")
    assert (key, port) == ("a-key-of-more-than-16-letters", "18642")
    assert profile.gateway.endpoint() == (f"http://127.0.0.1:{port}", key)


@pytest.mark.generation("0.19")
def test_a_helpers_answer_is_whole_whatever_else_is_printed(profile, tmp_path):
    code = "import atexit\ndef main(payload):\n    atexit.register(print, ' bye')\n    print('hi')\n    return payload"
    helper = write(tmp_path / "noisy.py", code).with_suffix("")
    assert profile.script(os.path.relpath(helper, install.SCRIPTS), {"a": 1}) == {"a": 1}


def test_a_folder_that_cannot_be_entered_is_no_agent(tmp_path, monkeypatch):
    for name in ("luna", "theirs"):
        write(tmp_path / "profiles" / name / "SOUL.md")
    stat = os.stat

    def as_another_account(path, **options):  # root, who may run this, is refused nothing
        if "theirs/" in os.fspath(path):
            raise PermissionError(13, "Permission denied")
        return stat(path, **options)

    monkeypatch.setattr(os, "stat", as_another_account)
    assert [profile.name for profile in Hermes(Options(tmp_path, {})).profiles()] == ["default", "luna"]


def test_a_deleted_agent_leaves_no_files_and_no_cache(tmp_path):
    core = Core(Options(tmp_path / "home", {"HOME": str(tmp_path)}), app.FEATURES)
    files = {}
    for agent in ("gone", "kept"):
        write(core.hermes.home / "profiles" / agent / "SOUL.md")
        store.save(core.db, store.Deck(agent, agent, "chat", True, "Names", 0, cards=[store.Card(1, "Ada")]))
        upload = write(core.use(Spaces).default().path / "uploads" / agent)
        core.use(Uploads).add(upload, uploaded=True)
        core.use(Uploads).mark_used(upload, agent, "chat")
        skills.trash.Trash(core, core.hermes.profile(agent)).put(write(tmp_path / "SKILL.md"), "a", "")
        files[agent] = [upload, write(media.folder_of(core, agent) / "1"), core.options.folder / "skill-trash" / agent]
    before = core.hermes.profile("gone").use(Tallies)
    assert core.hermes.profile("gone").use(Tallies) is before

    core.hermes.forget("gone")
    core.forget_agent("gone")
    assert [[path.exists() for path in paths] for paths in files.values()] == [[False] * 3, [True] * 3]
    assert core.hermes.profile("gone").use(Tallies) is not before
