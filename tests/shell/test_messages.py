"""The server's messages: how they are found in its source, and how the page reads them back."""

import json
import re
import subprocess

from tests.shell.catalogue import LOCALES, read
from tests.shell.messages import texts_in

SOURCE = '''
"""A docstring is no message."""
FORMS = "Use a date or a time."

def check(name, count, force):
    log.warning("A log's line is none either: %s", name)
    if "Words of Hermes" in name or name.startswith("More of them"):
        db.run("DELETE FROM chats WHERE id = ?")
    chats = "1 chat is" if count == 1 else f"{count} chats are"
    job.write(f"\\nStopping {name}…\\n")
    detail += " Mend it first."
    start("Restart the gateway" + (f" of {name}" if name else ""))
    raise Conflict(f"{chats} running. {FORMS}") from ValueError("it is too late")
'''
SCRIPT = """
import { speak } from "%s";
let scanned = 0;
for (const name of ["indexOf", "includes", "slice", "trim"]) {
  const method = String.prototype[name];
  String.prototype[name] = function (...given) {
    scanned += this.length;
    return method.apply(this, given);
  };
}
const speech = speak(%s);
console.log(JSON.stringify(%s.map(([kind, text]) => ((scanned = 0), [speech[kind](text), scanned]))));
"""


def run(*calls):
    """For each `(function, text)`, what the built module gives, and how many characters it went over at most."""
    module = (LOCALES.parent / "speech.js").read_text(encoding="utf-8").encode().hex()
    address = "data:text/javascript," + re.sub("(..)", r"%\1", module)
    script = SCRIPT % (address, json.dumps(read("server/zh")), json.dumps(calls))
    done = subprocess.run(["node", "--input-type=module"], input=script, capture_output=True, text=True, check=True)
    return json.loads(done.stdout)


def test_each_way_to_word_a_message_is_found():
    assert {key for key, _, prose in texts_in(SOURCE) if prose} == {
        "Stopping {0}…\n",
        "{0} Mend it first.",
        "Restart the gateway",
        "Restart the gateway of {0}",
        "1 chat is running. Use a date or a time.",
        "{0} chats are running. Use a date or a time.",
        "it is too late",
    }


def test_each_message_is_told_from_all_others_and_keeps_what_fills_it():
    def filled(text):
        return re.sub(r"\{(\d)!?\}", r"<$&{1}-\1>", text)

    # One that has no words of its own counts only around another.
    catalogue = {key: chinese for key, chinese in read("server/zh").items() if re.search("[A-Za-z]", key)}
    results = run(*(("said", filled(key)) for key in catalogue))
    assert {key: text for key, (text, _) in zip(catalogue, results) if text != filled(catalogue[key])} == {}


def test_only_the_servers_own_words_are_translated():
    cases = {
        ("said", "Paused is not a folder."): "Paused 不是文件夹。",
        ("said", "There is no file Mr. Li. It is.txt."): "找不到文件 Mr. Li. It is.txt。",
        ("said", "Hermes refused: The run failed."): "Hermes 拒绝了请求：The run failed.",
        ("said", "git failed: one.\ntwo"): "git 执行失败：one.\ntwo",
        ("said", "config.yaml is not valid: line 2: bad indent. Nothing was saved."): (
            "config.yaml 无效：第 2 行：bad indent。未保存任何内容。"
        ),
        ("said", "`repository`: must look like https://github.com/owner/name, or be empty."): (
            "`repository`：格式应类似 https://github.com/owner/name，或留空。"
        ),
        ("said", "The sign-in did not finish."): "登录未完成。",
        ("written", "Restarting the gateway…\nThe run failed.\nHermes 0.22 is up.\n"): (
            "正在重启网关…\nThe run failed.\nHermes 0.22 已启动。\n"
        ),
        ("reported", "[bad] disk: The run failed.\n[ok] web: odd\n\nRecent errors:\nThe run failed."): (
            "[bad] disk：运行失败。\n[ok] web: odd\n\n最近的错误：\nThe run failed."
        ),
        ("named", "Workflow manager"): "工作流管理",
    }
    unknown = ["", "constructor", "Rate limited. The run failed.", "Sign in to Nous to go on.", "`x`: odd"]
    cases.update({("said", text): text for text in unknown})
    cases.update({("named", text): text for text in ("constructor", "Install shelves for friends")})
    assert [text for text, _ in run(*cases)] == list(cases.values())


def test_the_work_grows_no_faster_than_the_text():
    for kind, piece in (
        ("said", " Nothing was saved."),
        ("said", "`a`: The skill x was not loaded. . It said: "),
        ("said", "Attempt 1 of "),
        ("written", "Hermes 1 is up.\n"),
    ):
        (_, short), (_, long) = run((kind, piece * 200), (kind, piece * 2000))
        assert 0 < long <= short * 11
