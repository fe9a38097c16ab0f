import pytest
from playwright.sync_api import expect

from tests.support import Gate, Tool, screenshot

SECRETS = """\
# 我的设置
model:
  default: scripted-a   # 主模型
  api_key: hush-plain   # the real one
  # api_key: hush-commented-out
  max_tokens: 4096
providers:
  one: {base_url: "http://me:hush-in-url@127.0.0.1:9/v1", api_key: hush1, name: one}
  two: {"api_key": "hush \\" quoted", key_env: TWO_KEY}
  three:
    api_key: ${API_KEY}
    password: 'hush''s, #2'
    token:
      hush-next-line
mcp_servers:
  a:
    args:
    - --token
    - hush-flag
    - --api-key=hush2
    headers:
      Authorization: Bearer hush3
      X-Api-Key: Bearer ${TOKEN}
    env:
      OTHER: sk-hush0123456789abcdefgh
      # a comment

      GH_PAT: hush-any-name
      ACCOUNT: '{"id": "hush-json"}'
      PRIVATE_KEY: |
        hush-first-line
        hush-second-line
      API_KEYS:
      - hush4
  b:
    url: https://mcp.invalid/s/hush6hush6hush6hush6hush6/mcp
    headers: {X-Who: hush7, "X-Home": "${HOME}", X-Team: "hush}8"}
    timeout: 45
"""


def read(server):
    reply = server.request("GET", "/api/config/text")
    return reply.text, {"If-Match": reply.headers["ETag"]}


@pytest.mark.parametrize(("bom", "newline"), [("", "\n"), ("\ufeff", "\r\n")])
def test_secrets_are_masked_and_survive_a_save(make_hermes, make_server, bom, newline):
    own = make_hermes(start=False)
    target, original = own.root / "dotfiles.yaml", bom + SECRETS.replace("\n", newline)
    target.write_bytes(original.encode())
    (own.home / "config.yaml").unlink()
    (own.home / "config.yaml").symlink_to(target)
    server = make_server(own)
    text, etag = read(server)
    assert "hush" not in text, text
    for kept in ("${API_KEY}", "Bearer ${TOKEN}", "max_tokens: 4096", "TWO_KEY}", ", name: one}", "# the real one"):
        assert kept in text, text

    assert all(kept in text for kept in ("https://mcp.invalid/s/", '"${HOME}"', "timeout: 45")), text

    server.restart()
    assert server.request("PUT", "/api/config/text", text.replace(": 4096", ": 2048"), headers=etag).status == 200
    assert target.read_bytes() == original.replace("4096", "2048").encode()
    assert (own.home / "config.yaml").is_symlink()

    target.write_text(SECRETS + "broken: [\n")
    assert "hush" not in read(server)[0]


def test_a_bad_or_stale_save_loses_nothing(make_hermes, make_server):
    own = make_hermes(start=False)
    path = own.home / "config.yaml"
    path.write_text(SECRETS)
    server = make_server(own)
    text, etag = read(server)
    for edited, status, words in [
        (text + "x: [\n", 400, "line"),
        ("- a list\n", 400, "top level"),
        ("approvals: manual\n", 400, "section"),
        ("approvals: {mode: never}\n", 400, "manual"),
        (text + "key: ••••00000000\n", 400, "masked"),
        ("#" * 300_000, 413, "limit"),
    ]:
        reply = server.request("PUT", "/api/config/text", edited, headers=etag)
        assert (reply.status, words in reply.json["error"]["message"]) == (status, True), reply.text
        assert "hush" not in reply.text
    assert server.request("PUT", "/api/config/text", text).status == 412
    path.write_text(SECRETS + "theirs: 1\n")
    assert server.request("PUT", "/api/config/text", text, headers=etag).status == 412
    assert path.read_text() == SECRETS + "theirs: 1\n"


def test_a_save_and_the_approval_settings_take_effect(server, hermes):
    text, etag = read(server)
    server.request("PUT", "/api/config/text", text.replace("scripted-a", "scripted-b"), headers=etag)
    hermes.model.script("risky", Tool("terminal", command=f"rm -rf {hermes.root}/nothing"), "Done.")

    def asks(choice):
        with server.send("risky") as stream:
            event = stream.until("approval", "done")
            if event["type"] == "approval":
                answer = {"stream_id": stream.stream_id, "approval_id": event["approval_id"], "choice": choice}
                server.post("/api/chat/approve", answer)
                stream.until("done")
        return event["type"] == "approval"

    server.put("/api/config/approvals", {"mode": "sometimes"}, status=400)
    assert server.put("/api/config/approvals", {"mode": "off"})["mode"] == "off"
    assert not asks("deny")
    assert hermes.model.sent("risky")[-1].body["model"] == "scripted-b"
    server.put("/api/config/approvals", {"mode": "manual"})
    assert asks("always")
    assert not asks("deny")
    [always] = server.get("/api/config/approvals")["always"]

    gate = Gate()
    stream = server.send(hermes.model.script("long", "Half", gate, " done"))
    gate.wait()
    for refused in (
        server.delete(f"/api/config/approvals/{always['id']}", status=409),
        *(server.post(f"/api/restart/{name}", status=409) for name in ("gateway", "ui")),
    ):
        assert refused["error"]["code"] == "chats_running"
    gate.release()
    assert stream.finish().text == "Half done"

    assert server.delete(f"/api/config/approvals/{always['id']}", {"force": True})["always"] == []
    assert asks("deny")


def test_the_screen(make_hermes, make_server, page, phone):
    own = make_hermes(config={"command_allowlist": ["recursive delete"], "model": {"api_key": "hush"}}, start=False)
    path, server = own.home / "config.yaml", make_server(own)
    for one in (phone, page):
        server.open(one, "settings/hermes")
        editor = one.get_by_role("textbox", name="config.yaml")
        expect(editor).to_contain_text("••••")
        screenshot(one, "hermes-settings")

    page.get_by_role("button", name="Revoke").click()
    page.get_by_role("button", name="Never ask").click()
    expect(editor).to_contain_text('mode: "off"')
    expect(editor).to_contain_text("command_allowlist: []")
    editor.click()
    editor.press("Control+Home")
    page.keyboard.insert_text("timezone: Asia/Tokyo\n")
    page.get_by_role("button", name="Save").click()
    expect(phone.get_by_role("textbox", name="config.yaml")).to_contain_text("Asia/Tokyo")
    assert 'api_key: "hush"' in path.read_text()

    page.get_by_role("button", name="Back up now").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert download.value.suggested_filename.endswith("-no-keys.zip")
    screenshot(page, "backups")
