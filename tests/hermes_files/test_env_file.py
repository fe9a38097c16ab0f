import contextlib
import random

import pytest

from hermes_ui.errors import Conflict, Invalid
from hermes_ui.hermes.env_file import EnvFile, parse_env


def test_any_saved_value_reads_back_here_and_in_hermes(profile, ask_hermes):
    chance, saved = random.Random(6), {}
    for _ in range(250):
        name = f"VALUE_{chance.randrange(80)}"
        value = "".join(chance.choices([*"ab n=#$\\\"'{}é🙂\u00a0", "${", "export "], k=chance.randrange(9)))
        value = None if chance.random() < 0.1 else value
        with contextlib.suppress(Invalid):
            profile.env.update({name: value})
            saved[name] = value
    assert len(saved) > 60
    assert {name: profile.env.read().get(name) for name in saved} == saved
    code = """
import os
from hermes_cli.config import load_env
from hermes_cli.env_loader import load_hermes_dotenv
load_hermes_dotenv()
answer = [{name: source.get(name) for name in given} for source in (os.environ, load_env())]
"""
    assert ask_hermes(code, list(saved)) == [saved, saved]


@pytest.mark.generation("0.22")
def test_any_file_is_read_as_hermes_reads_it_and_a_save_changes_one_name(ask_hermes, tmp_path):
    chance, env = random.Random(7), EnvFile(tmp_path / ".env")
    pieces = ["\nA=", "\r\nB = ", "\nexport C=", "\r", "\n", " ", "\t", "\u00a0", "#", '"', "'", "\\", "n", "é", "="]
    texts = ["A=" + "".join(chance.choices(pieces, k=chance.randrange(12))) for _ in range(2000)]
    code = """
import io
from dotenv.parser import parse_stream
answer = [list(parse_stream(io.StringIO(text, newline=None))) for text in given]
"""
    for text, bindings in zip(texts, ask_hermes(code, texts)):
        # After a line that it cannot read, the library may skip further ones.
        if not any(error for *_, error in bindings[:-1]) and "\n" not in bindings[-1][2][0].strip():
            expected = {name: value for name, value, *_ in bindings if name in ("A", "B", "C") and value is not None}
            assert {name: value for name, value in parse_env(text).items() if name in "ABC"} == expected, text
    for text in texts[:100]:
        env.path.write_bytes(text.encode())
        with contextlib.suppress(Conflict):
            env.update({"B": "two words"})
            assert env.read() == {**parse_env(text), "B": "two words"}, text


def test_a_file_that_is_not_utf8_is_left_alone(tmp_path):
    (tmp_path / ".env").write_text("A=1\n", "utf-16")
    with pytest.raises(Conflict, match="UTF-8"):
        EnvFile(tmp_path / ".env").update({"B": "2"})
    assert (tmp_path / ".env").read_text("utf-16") == "A=1\n"


@pytest.mark.parametrize(("bom", "newline"), [("", "\n"), ("\ufeff", "\r\n")])
def test_other_lines_comments_and_the_link_stay(tmp_path, bom, newline):
    text = '# 密钥\nexport A=1  # mine\nPEM="x\nA=inside\ny"\nGONE="p\nq" # why\n#B=off\nLAST=${A}'
    target = tmp_path / "dotfiles.env"
    target.write_bytes((bom + text.replace("\n", newline)).encode())
    target.chmod(0o640)
    (tmp_path / ".env").symlink_to(target)
    env = EnvFile(tmp_path / ".env")
    assert env.read()["A"] == "1"

    env.update({"A": "2", "GONE": None, "B": "two words"})

    wanted = '# 密钥\nexport A=2  # mine\nPEM="x\nA=inside\ny"\n# why\n#B=off\nLAST=${A}\nB="two words"\n'
    assert target.read_bytes() == wanted.replace("\n", newline).encode()
    assert env.path.is_symlink()
    assert target.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize("values", [{"A": "x\nB=y"}, {"A B": "x"}, {"A": "${HOME}"}])
def test_what_hermes_would_misread_is_refused(tmp_path, values):
    env = EnvFile(tmp_path / ".env")
    env.update({"KEPT": "1"})
    with pytest.raises(Invalid):
        env.update(values)
    assert env.path.read_text() == "KEPT=1\n"
    assert env.path.stat().st_mode & 0o777 == 0o600
