import json
import random
import sqlite3
from contextlib import closing

import pytest

from hermes_ui.hermes.search import RECENT_ROWS, RUNS
from hermes_ui.sessions.matching import Words, fold
from tests.support import tool_rows


def found(server, q, **query):
    return {chat["id"]: chat for chat in server.get("/api/sessions", q=q, **query)["sessions"]}


def fill(hermes):
    picture = "\0json:" + json.dumps(
        [{"type": "text", "text": "看这张海报"}, {"type": "image_url"}], ensure_ascii=False
    )
    with hermes.state() as state:
        state.session(["Hello", "Hi", *["Filler", "Yes"] * 30, "Run the Deploy script now", "Done"], id="deep")
        state.session(["Nothing", "Here"], id="titled", title="Deployment notes")
        state.session(["请帮我检查数据库的备份", "使用docker部署"], id="chinese")
        state.session(["每日的数据库报告"], id="job", source="cron")
        state.session([picture], id="picture")
        state.session(["Mon résumé est prêt 🙂", 'Use "C++" at 100% or foo_bar'], id="odd", archived=1)
        state.session(["Look", *tool_rows("terminal", {"command": "echo giraffe"}, "giraffe"), "Ok"], id="tools")
        state.session([{"content": "Undone deploy", "active": 0}], id="undone")
        state.session(["deploy for the parent"], id="sub", source="subagent")


CASES = {
    "deploy": {"deep", "titled"},
    "SCRI depl": {"deep"},
    "deploy banana": set(),
    "数据库": {"chinese", "job"},
    "备份": {"chinese"},
    "库": {"chinese", "job"},
    "海报": {"picture"},
    "docker": {"chinese"},
    "Docker 部署": {"chinese"},
    "résumé": {"odd"},
    "🙂": {"odd"},
    "c++": {"odd"},
    '"C++"': {"odd"},
    "100%": {"odd"},
    "%": {"odd"},
    "_": {"odd"},
    "giraffe": set(),
    'NEAR(a b) OR * "': set(),
}


def test_what_each_query_finds(offline, make_server):
    fill(offline)
    server = make_server(offline)
    assert {q: set(found(server, q)) for q in CASES} == CASES
    assert set(found(server, "RESUME pret")) == {"odd"}
    assert set(found(server, "数据库", source="cron")) == {"job"}

    hits = found(server, "deploy")
    assert (hits["titled"]["title_match"], hits["titled"]["matches"]) == (True, [])
    (match,) = hits["deep"]["matches"]
    assert (match["role"], match["snippet"]) == ("user", ["Run the ", "Deploy", " script now"])
    page = server.get("/api/sessions/deep/messages", around=match["at"]["row"], limit=1)
    (message,) = [message for message in page["messages"] if message["id"] == page["found"]]
    assert message["parts"][0]["text"] == "Run the Deploy script now"

    # The same once these are old rows, which are no longer scanned, also after more were added or a backup restored.
    def age():
        offline.add_session(*["Filler"] * (RECENT_ROWS + 1))

    with closing(sqlite3.connect(":memory:")) as backup, closing(sqlite3.connect(offline.home / "state.db")) as state:
        age()
        assert {q: set(found(server, q)) for q in CASES} == CASES
        state.backup(backup)
        for chat, text in (("later", "再做一次备份"), ("instead", "晚安")):
            backup.backup(state)
            offline.add_session(text, id=chat)
            age()
            assert chat in found(server, text[-2:]) and chat in found(server, text[-1])


@pytest.mark.generation("0.19")
def test_search_works_without_hermes_indexes(offline, make_server):
    fill(offline)
    with offline.state() as state:
        state.db.executescript("DROP TABLE messages_fts; DROP TABLE messages_fts_trigram")
    server = make_server(offline)
    assert {q: set(found(server, q)) for q in CASES} == CASES


@pytest.mark.generation("0.22")
def test_one_chat_full_of_hits_hides_no_other_and_pages_do_not_overlap(offline, make_server):
    with offline.state() as state:
        ids = {state.session([f"walrus {n}"], title=f"Walrus {n}" if n % 4 == 0 else None) for n in range(30)}
        ids.add(state.session([f"walrus again {n // 2}" for n in range(400)], id="loud"))
    server = make_server(offline)
    chats, cursor = [], ""
    while cursor is not None:
        page = server.get("/api/sessions", q="walrus", limit=7, cursor=cursor)
        chats, cursor = chats + page["sessions"], page["next"]
    assert sorted(chat["id"] for chat in chats) == sorted(ids)
    snippets = [match["snippet"][2] for chat in chats if chat["id"] == "loud" for match in chat["matches"]]
    assert snippets == [" again 199", " again 198", " again 197"]


@pytest.mark.generation("0.22")
def test_each_of_many_scheduled_runs_is_searched(offline, make_server):
    places = {0, RUNS - 1, RUNS, RUNS + 1, 2 * RUNS}
    with offline.state() as state:
        for n in range(2 * RUNS + 1):
            state.session(["检查状态", "磁盘已满了" if n in places else "一切正常"], id=f"run{n}", source="cron")
    assert set(found(make_server(offline), "磁盘已满")) == {f"run{n}" for n in places}


def test_a_snippet_is_a_piece_of_the_text_with_the_word_marked():
    chance = random.Random(3)
    for _ in range(300):
        words = ["".join(chance.choices("abİßéÉ数🙂<&", k=chance.randint(1, 9))) for _ in range(chance.randint(1, 90))]
        text, word = " ".join(words), chance.choice(words)
        snippet = Words(word).snippet(text)
        assert "".join(snippet).strip("…") in text
        assert {fold(hit) for hit in snippet[1::2]} == {fold(word)}


def test_a_chat_that_spoke_in_the_midst_of_a_loud_one_is_found(offline, make_server):
    with offline.state() as state:
        quiet = state.session(["walrus once"])
        loud = state.session([f"walrus again {n}" for n in range(600)])
    middle = offline.rows(loud)[200]["id"]
    with closing(sqlite3.connect(offline.home / "state.db")) as db, db:
        db.execute("UPDATE messages SET session_id = ? WHERE id = ?", (quiet, middle))
    found = {chat["id"]: chat["matches"] for chat in make_server(offline).get("/api/sessions", q="walrus")["sessions"]}
    assert [match["snippet"][2] for match in found[quiet]] == [" again 200", " once"]
    assert len(found[loud]) == 3
