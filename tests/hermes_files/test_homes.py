"""Which home, key and command a profile has, and what is left of one that is deleted."""

import json
import os
from pathlib import Path

import pytest

from hermes_ui import app, skills
from hermes_ui.attachments.uploads import Uploads
from hermes_ui.config import Options
from hermes_ui.core import Core
from hermes_ui.decks import media, store
from hermes_ui.errors import Conflict, Forbidden, Upstream
from hermes_ui.hermes import Hermes, install, profiles
from hermes_ui.hermes.gateway import GatewayDown
from hermes_ui.hermes.home import find_home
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


def test_each_spelling_of_the_port_counts_where_it_does_for_hermes(own, profile, ask_hermes):
    (own.home / ".env").write_text(f"API_SERVER_KEY={own.key}\n")
    spellings = [
        {"platforms": {"api_server": {"port": 9001}}},
        {"gateway": {"api_server": {"port": 9002}}},
        {
            "platforms": {"api_server": {"port": 9003}},
            "gateway": {"platforms": {"api_server": {"extra": {"port": 9004}}}},
        },
    ]
    code = """
from hermes_cli.env_loader import load_hermes_dotenv
load_hermes_dotenv()
from gateway import config, status
from hermes_constants import get_hermes_home
(get_hermes_home() / "gateway.pid").write_text(json.dumps(status._build_pid_record()))
answer = []
for spelling in given:
    (get_hermes_home() / "config.yaml").write_text(json.dumps(spelling))
    answer.append(config.load_gateway_config().platforms[config.Platform.API_SERVER].extra.get("port", 8642))
"""
    theirs, ours = ask_hermes(code, spellings), []
    for spelling in spellings:
        own.configure(spelling)
        ours.append(profile.port())
    assert ours == theirs == ([9001, 9002, 9004] if own.generation == "0.22" else [8642, 8642, 9004])


def test_a_host_that_is_no_address_is_named(tmp_path):
    write(tmp_path / ".env", "API_SERVER_HOST=my host\n")
    with pytest.raises(GatewayDown, match="API_SERVER_HOST"):
        Hermes(Options(tmp_path, {})).default.gateway.check()


def test_the_home_is_where_hermes_has_it(tmp_path):
    assert find_home({"HERMES_HOME": " "}, "linux") == Path.home() / ".hermes"
    assert find_home({"LOCALAPPDATA": str(tmp_path)}, "win32") == tmp_path / "hermes"
    assert find_home({"LOCALAPPDATA": "unused", "HERMES_HOME": f"{tmp_path}\r"}, "win32") == tmp_path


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


def test_a_programs_complaint_reaches_the_page_without_the_key(tmp_path, monkeypatch):
    write(tmp_path / ".env", "SOME_API_KEY=hush-hush-hush\n")

    def fail(request):
        raise Upstream("It said: hush-hush-hush is wrong.")

    monkeypatch.setattr(app.ROUTER, "find", fail)
    reply = app.respond(None, Core(Options(tmp_path, {}), {}))
    assert json.loads(reply.body)["error"]["message"] == "It said: [redacted] is wrong."
