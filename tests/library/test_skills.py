import json
import os

from playwright.sync_api import expect

from hermes_ui.skills.catalog import BATCH
from tests.support import Tool, screenshot
from tests.support.jobs import finished

NEW = {"name": "haiku", "description": "Write: a #haiku", "instructions": "Count syllables in ${HERMES_SKILL_DIR}."}


def put_skill(home, folder, text):
    file = home / "skills" / folder / "SKILL.md"
    file.parent.mkdir(parents=True)
    file.write_bytes(text if isinstance(text, bytes) else text.encode())
    return file


def listed(server, **query):
    return {skill["id"]: skill for skill in server.get("/api/skills", **query)["skills"]}


def seen_by_agent(server, hermes, name):
    """What the gateway's own skill_view tool gives the model."""
    prompt = hermes.model.script(f"look at {name} {os.urandom(4).hex()}", Tool("skill_view", name=name), "Seen.")
    server.chat(prompt)
    return hermes.model.sent(prompt)[-1].texts("tool")[-1]


def test_each_change_reaches_hermes(server, hermes):
    server.chat("Have Hermes list its skills once")
    server.post("/api/skills", {**NEW, "category": "poems", "tags": ["verse"], "triggers": ["write a poem"]})
    path = "/api/skills/haiku/files/SKILL.md"
    opened = server.request("GET", path)
    edited = opened.text.replace("Count", "Weigh")
    assert server.request("PUT", path, edited, headers={"If-Match": opened.headers["ETag"]}).status == 200
    assert server.request("PUT", "/api/skills/haiku/files/references/kigo.md", "Frogs").status == 200
    seen = seen_by_agent(server, hermes, "haiku")
    assert "Weigh syllables" in seen and "references/kigo.md" in seen and "Write: a #haiku" in seen
    assert server.get("/api/skills")["restart_needed"] == ("haiku" not in hermes.model.requests[-1].system)

    before = (hermes.home / "config.yaml").read_text()
    assert server.patch("/api/skills/haiku", {"enabled": False})["command"] is None
    assert "disabled" in seen_by_agent(server, hermes, "haiku")
    assert "switched off" in server.chat("/haiku about snow")[-1]["message"]
    assert not hermes.model.sent("about snow")
    server.patch("/api/skills/haiku", {"enabled": True})
    assert set(before.splitlines()) <= set((hermes.home / "config.yaml").read_text().splitlines())

    entry = server.delete("/api/skills/haiku")["trashed"]
    assert "not found" in seen_by_agent(server, hermes, "haiku")
    server.post(f"/api/skill-trash/{entry}/restore")
    assert "references/kigo.md" in seen_by_agent(server, hermes, "haiku")


def test_a_slash_command_loads_the_skill_and_shows_as_typed(server, hermes):
    folder = put_skill(hermes.home, "Sea_Shanty", "---\nname: Sea_Shanty\n---\nSing in ${HERMES_SKILL_DIR}.\n").parent
    chat = None
    for typed, rest, loaded in (
        ("/sea-shanty about rain\nand wind", "about rain\nand wind", f"Sing in {folder}."),
        ("/kitchen:soup for two", "for two", "Always add lovage."),
        ("/standup", "", "Ask about blockers."),
    ):
        chat = server.chat(typed, session_id=chat).session_id
        prompt = hermes.model.requests[-1].prompt
        assert loaded in prompt and rest in prompt
        assert server.get(f"/api/sessions/{chat}/messages")["messages"][-2]["parts"][0]["text"] == typed
    server.chat("/etc is a folder", session_id=chat)
    assert hermes.model.requests[-1].prompt == "/etc is a folder"
    assert "Always add lovage." in hermes.model.requests[-1].text
    skills = listed(server)
    assert [skills[name]["source"] for name in ("kitchen:soup", "standup")] == ["plugin", "external"]
    server.delete("/api/skills/kitchen:soup", status=403)


def test_what_hermes_writes_appears_and_is_marked(server, hermes):
    text = "---\nname: self-made\ndescription: Learned on the job\n---\nStep one.\n"
    with server.stream() as events:
        listed(server)
        server.chat(hermes.model.script("learn", Tool("skill_manage", action="create", name="self-made", content=text)))
        events.until("changed", topic="skills")
    assert listed(server)["self-made"]["by_hermes"]["action"] == "written"
    patch = Tool("skill_manage", action="patch", name="self-made", old_string="one", new_string="two")
    server.chat(hermes.model.script("improve", Tool("skill_view", name="self-made"), patch, "Done."))
    skills = listed(server)
    assert skills["self-made"]["by_hermes"]["action"] == "changed"
    assert skills["standup"]["by_hermes"] is None


def test_listing_survives_odd_files_and_searches_and_sorts(offline):
    home = offline.home
    clean = "---\nname: {}\ndescription: >\n  Two\n  lines\ntags: a, b\ntriggers: [ship it]\n---\nBody\n"
    files = [
        put_skill(home, "x/clean", clean.format("clean")),
        put_skill(home, "windows", "\ufeff" + clean.format("windows").replace("\n", "\r\n")),
        put_skill(home, "broken", "---\nname: broken\ndescription: [oops\n---\nBody\n"),
        put_skill(home, "binary", b"\xff\xfe\x00"),
        put_skill(home, "y/clean", clean.format("clean")),
        put_skill(home, "elsewhere", "---\nname: elsewhere\nplatforms: [plan9]\n---\nBody\n"),
    ]
    put_skill(home, ".archive/old", clean.format("old"))
    put_skill(home, "windows/templates/inner", clean.format("inner"))
    (home / "skills/x/loop").symlink_to(home / "skills")
    (home / "skills/.bundled_manifest").write_text("windows:0123\n")
    for age, file in enumerate(files):
        os.utime(file, (1e9 - age, 1e9 - age))

    skills = listed(offline, sort="newest")
    assert list(skills) == ["clean", "windows", "broken", "binary", "clean~", "elsewhere"]
    assert list(listed(offline, sort="oldest")) == list(skills)[::-1]
    assert list(listed(offline))[:2] == ["binary", "broken"]
    for name in ("clean", "windows"):
        found = [skills[name][key] for key in ("description", "tags", "triggers", "problem")]
        assert found == ["Two lines", ["a", "b"], ["ship it"], None]
    assert skills["windows"]["source"] == "bundled"
    assert [name for name in skills if skills[name]["problem"]] == ["broken", "binary", "clean~", "elsewhere"]
    assert [name for name in skills if skills[name]["command"]] == ["clean", "windows", "broken"]
    assert list(listed(offline, q="SHIP bundled")) == ["windows"]
    offline.get("/api/skills", sort="size", status=400)


def test_saves_and_deletes_lose_nothing(offline):
    offline.post("/api/skills", NEW)
    offline.post("/api/skills", NEW, status=409)
    for bad in ({"name": "../up"}, {"name": "venv"}, {"category": "a/b"}, {"description": " "}, {"tags": [1]}):
        offline.post("/api/skills", {**NEW, "name": "other", **bad}, status=400)
    file, path = offline.home / "skills/haiku/SKILL.md", "/api/skills/haiku/files/SKILL.md"
    version = {"If-Match": offline.request("GET", path).headers["ETag"]}
    assert offline.request("PUT", path, "---\nname: [\n---\nText\n", headers=version).status == 400
    theirs = file.read_text() + "Added by the agent.\n"
    file.write_text(theirs)
    assert offline.request("PUT", path, theirs + "Mine", headers=version).status == 412
    assert offline.request("PUT", path, theirs + "Mine").status == 428
    assert file.read_text() == theirs

    (file.parent / "keys").symlink_to(offline.home / ".env")
    (offline.root / "diary.txt").write_text("Private")
    (file.parent / "out").symlink_to(offline.root)
    for name, status in (("keys", 403), ("out/diary.txt", 403), ("..%2F..%2Fconfig.yaml", 400)):
        for method in ("GET", "PUT", "DELETE"):
            assert offline.request(method, f"/api/skills/haiku/files/{name}").status == status

    first = offline.delete("/api/skills/haiku")["trashed"]
    offline.post("/api/skills", NEW)
    offline.post(f"/api/skill-trash/{first}/restore", status=409)
    second = offline.delete("/api/skills/haiku")["trashed"]
    assert [entry["id"] for entry in offline.post(f"/api/skill-trash/{first}/restore")["entries"]] == [second]
    assert file.read_text() == theirs
    assert offline.delete(f"/api/skill-trash/{second}") == {"entries": []}


def on_hub(hermes, make_server):
    """The hub is a stand-in here: a folder of official skills, and an index that Hermes takes for its cached one."""
    put_skill(hermes.root, "boats/knots", "---\nname: knots\ndescription: Tie knots\n---\nStart with a bowline.\n")
    index = hermes.home / "skills/.hub/index-cache/hermes-index.json"
    index.parent.mkdir(parents=True)
    index.write_text(json.dumps({"skills": [{"name": "other", "identifier": "some/other/skill"}]}))
    return make_server(hermes, env={"HERMES_OPTIONAL_SKILLS": hermes.root / "skills"})


def test_a_skill_is_found_and_installed_in_the_hub_dialog(make_hermes, make_server, page):
    hermes = make_hermes("0.19", start=False)
    on_hub(hermes, make_server).open(page, "skills")
    page.get_by_role("button", name="Hub", exact=True).click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Words, an id or a URL").fill("knots")
    dialog.get_by_role("button", name="Search", exact=True).click()
    dialog.get_by_role("button", name="Install", exact=True).click()
    expect(dialog.get_by_role("button", name="Installed")).to_be_visible()
    screenshot(page, "skill-hub")
    assert len(list(hermes.home.glob("skills/**/knots/SKILL.md"))) == 1


def test_the_hub_is_searched_and_installed_from(make_hermes, make_server, generation):
    hermes = make_hermes(generation, start=False)
    server = on_hub(hermes, make_server)

    def install(identifier):
        return finished(server, server.post("/api/skill-hub", {"identifier": identifier}))

    (offer,) = server.get("/api/skill-hub", q="knots")["skills"]
    assert (offer["description"], offer["installed"]) == ("Tie knots", False)
    assert install("unheard-of")["state"] == "failed"
    server.post("/api/skill-hub", {"identifier": "--force"}, status=400)
    for _ in range(2):
        job = install(offer["identifier"])
        assert job["state"] == "done", job["output"]
        assert listed(server)["knots"]["source"] == "hub"
        server.post("/api/skill-hub", {"identifier": offer["identifier"]}, status=409)
        server.delete("/api/skills/knots")


def test_skills_of_several_batches_each_keep_their_own_front_matter(make_hermes, make_server):
    hermes = make_hermes("0.22", start=False)
    wanted = {f"many-{number}": f"Number {number}" for number in range(BATCH + 2)}
    for name, description in wanted.items():
        put_skill(hermes.home, name, f"---\ndescription: {description}\n---\nDo it.\n")
    assert {name: skill["description"] for name, skill in listed(make_server(hermes), q="many").items()} == wanted
