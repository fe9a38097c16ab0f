"""The gate and the life of the real extension. The calls are the plugin's, so no gateway is needed."""

import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.support import screenshot, wait_for
from tests.support.access import sign_in
from tests.support.proxies import running_proxy
from tests.support.shared_browser import connected, ref, tool_of

OWN = "Hermes UI itself"


@pytest.fixture
def chrome(relay, make_chrome):
    chrome = make_chrome(relay.request("GET", "/api/browser/extension.zip").body)
    relay.post("/api/browser/pair", {"code": chrome.code()})
    chrome.switch_on(relay)
    return chrome


def test_the_gate(relay, chrome, site):
    call = tool_of(relay)
    manifest = chrome.popup.evaluate("chrome.runtime.getManifest()")
    assert manifest["manifest_version"] == 3 and "debugger" not in manifest["permissions"]
    screenshot(chrome.popup, "extension-on")

    # A tab outside the group.
    mine = chrome.visit(f"{site}/login")
    [tab] = chrome.popup.evaluate("async () => (await chrome.tabs.query({title: 'Sign in'})).map((tab) => tab.id)")
    assert call("tabs")["tabs"] == []
    fields = {"tab": tab, "url": f"{site}/order", "ref": "e1", "text": "x", "option": "x", "key": "a"}
    for action in ("navigate", "read", "click", "type", "select", "press", "scroll", "wait", "screenshot", "close"):
        assert 'no such tab is in the "Hermes" group' in call(action, **fields)["error"], action
    mine.bring_to_front()
    chrome.popup.get_by_role("button", name="Share this tab").dispatch_event("click")
    assert wait_for(lambda: call("tabs")["tabs"]) == [{"tab": tab, "url": f"{site}/login", "title": "Sign in"}]

    # Password fields, also once revealed.
    text = call("read")["text"]
    secret = ref(text, 'password "Secret"')
    assert "hunter" not in text and text.count(" password ") == 3
    assert "screenshot" in call("screenshot")
    call("click", ref=ref(text, 'button "Reveal"'))
    assert mine.get_by_label("Secret").get_attribute("type") == "text"
    assert "hunter" not in call("read")["text"]
    assert call("wait", text="hunter2", seconds=0.1)["found"] is False
    assert "a password is showing" in call("screenshot")["error"]
    assert "password field" in call("type", ref=secret, text="guess")["error"]
    call("press", ref=ref(text, 'textbox "User"'), key="Tab")
    assert "password field" in call("press", key="a")["error"]
    assert mine.get_by_label("Secret").input_value() == "hunter2"
    assert "guess" not in str(relay.get("/api/browser"))
    assert call("click", ref=ref(text, 'button "Sign in"'))["url"] == f"{site}/widgets?user=&password=&csrf=t"
    assert "`read` it again" in call("click", ref=secret)["error"]

    # A tab that Chrome has unloaded to save memory.
    asleep = call("open", url=f"{site}/order")["tab"]
    asleep = chrome.popup.evaluate("async (id) => (await chrome.tabs.discard(id)).id", asleep)
    assert "button" in call("read", tab=asleep).get("text", "")
    call("close", tab=asleep)

    # The UI itself, and other schemes.
    for host in ("localhost", "LOCALHOST.", "127.0.0.1", "2130706433", "[::1]", "app.localhost", "a@localhost"):
        assert OWN in call("open", url=f"http://{host}:{relay.port}/api/settings")["error"], host
    for url in (f"file://{relay.root}", "chrome://version", "javascript:1", "data:,x", chrome.popup.url, "shop.test"):
        for action in ("open", "navigate"):
            assert "http and https" in call(action, url=url)["error"], url
    settings = quote(f"{relay.url}/api/settings")
    for url in (f"{site}/redirect?{settings}", f"{site}/alias"):
        assert OWN in call("open", url=url)["error"]
        assert OWN in call("navigate", url=url)["error"]
        mine.wait_for_url("about:blank")
    call("navigate", url=f"{site}/widgets#{settings}")
    text = call("read")["text"]
    assert "http and https" in call("click", ref=ref(text, 'link "Mail"'))["error"]
    assert OWN in call("click", ref=ref(text, 'link "Away"'))["error"]
    mine.wait_for_url("about:blank")
    relay.open(mine)
    assert call("tabs")["tabs"] == [{"tab": tab, "usable": False}]
    for action in ("navigate", "read", "click", "press", "wait", "screenshot", "close"):
        assert OWN in call(action, **fields)["error"], action

    # Dragged out of the group.
    mine.goto(f"{site}/order")
    assert "Tea" in call("read", tab=tab)["text"]
    chrome.popup.evaluate("(tab) => chrome.tabs.ungroup(tab)", tab)
    assert "no such tab" in call("read", tab=tab)["error"]

    # The token is out of reach of the script in a page.
    peek = """async (tabId) => (await chrome.scripting.executeScript({
        target: { tabId }, func: () => chrome.storage.local.get().then(JSON.stringify, String),
    }))[0].result"""
    assert "not allowed" in chrome.popup.evaluate(peek, tab)

    # A group that Chrome shares with other people. Sharing one needs an account, so Chrome's answer is changed.
    tab = call("open", url=f"{site}/order")["tab"]
    chrome.context.service_workers[0].evaluate("""() => {
        const query = chrome.tabGroups.query;
        chrome.tabGroups.query = async (like) => (await query(like)).map((group) => ({ ...group, shared: true }));
    }""")
    assert "no such tab" in call("read", tab=tab)["error"]


def test_reading_and_working_a_page(relay, chrome, site):
    call = tool_of(relay)
    tab = call("open", url=f"{site}/widgets")["tab"]
    [group] = chrome.popup.evaluate("chrome.tabGroups.query({})")
    assert (group["title"], group["color"]) == ("Hermes", "purple")
    first = call("read")
    text = first["text"]
    assert "Hidden words" not in text and "Left | Right" in text
    whole = text + call("read", offset=first["next_offset"])["text"]
    assert whole.endswith("\n".join(f"Line {line}" for line in range(2000)))

    call("type", ref=ref(text, 'textbox "Note"'), text="New")
    call("type", ref=ref(text, 'textbox "Framed"'), text="ab")
    call("press", key="Backspace")
    call("click", ref=ref(text, 'clickable "In shadow"'))
    assert "standard form" in call("type", ref=ref(text, 'date "Day"'), text="tomorrow")["error"]
    assert "disabled" in call("click", ref=ref(text, 'button "Later"'))["error"]
    after = call("read")["text"]
    for expected in ('"Note" value="New"', '"Framed" value="a"', '"Pressed"'):
        assert expected in after

    opened = call("click", ref=ref(text, 'link "New tab"'))["opened"]
    assert [each["tab"] for each in call("tabs")["tabs"]] == [tab, opened["tab"]]
    assert "Several tabs" in call("read")["error"]


def test_it_speaks_the_language_of_its_download(relay, make_chrome):
    chrome = make_chrome(relay.request("GET", "/api/browser/extension.zip", query={"language": "zh"}).body)
    popup = chrome.popup
    chrome.shows("未配对")
    assert popup.evaluate("[chrome.runtime.getManifest().name, document.title]") == ["Hermes UI 共享浏览器"] * 2
    assert re.findall(r"\b[a-z]{3,}", popup.locator("body").text_content()) == []
    popup.get_by_label("Hermes UI 的地址").fill("box")
    chrome.press("配对")
    chrome.shows("未配对", "请输入你打开 Hermes UI 所用的地址")
    popup.get_by_label("Hermes UI 的地址").fill(relay.url)
    chrome.press("配对")
    chrome.shows("等待中")
    relay.post("/api/browser/pair", {"code": popup.get_by_label("配对码").inner_text()})
    chrome.switch_on(relay, "15 分钟")
    expect(popup.locator("#until")).to_have_text(re.compile(r"开启至 \d+:\d\d。"))
    screenshot(popup, "extension-on-zh")
    relay.post("/api/browser/off")
    chrome.shows("已关闭", "已从 Hermes UI 关闭。")
    screenshot(popup, "extension-off-zh")


def test_it_lasts_through_a_proxy_and_restarts_and_goes_off_when_it_must(
    make_hermes, make_server, make_chrome, tmp_path
):
    server = make_server(make_hermes(start=False), "--allow-host", "box.test")
    owner, call = sign_in(server), tool_of(server)
    owner.post("/api/plugin", {"browser": True})
    with running_proxy("nginx", server, tmp_path) as proxy:
        chrome = make_chrome(owner.request("GET", "/api/browser/extension.zip", query={"address": proxy.url}).body)
        code = chrome.code()
        assert chrome.popup.locator("#command").inner_text().endswith(f"serve_lite.py pair {code}")
        assert server.run("pair", code).returncode == 0
        chrome.shows("Off")
        assert call("status")["connected"] is False
        chrome.switch_on(owner, "4 hours")
        assert call("status") == {"connected": True, "minutes_left": 240}
        assert OWN in call("open", url=f"{proxy.url}/")["error"]

        server.restart()
        wait_for(lambda: call("status")["connected"])

        # Chrome ends the worker. The alarm that revives it is brought forward.
        assert chrome.popup.evaluate("chrome.alarms.get('revive')")["periodInMinutes"] == 0.5
        chrome.popup.evaluate("chrome.alarms.clear('revive')")
        tools = chrome.context.new_cdp_session(chrome.popup)
        tools.send("ServiceWorker.enable")
        tools.send("ServiceWorker.stopAllWorkers")
        wait_for(lambda: not connected(owner))
        assert "off or away" in call("tabs")["error"]
        chrome.popup.evaluate("chrome.alarms.create('revive', {when: Date.now() + 100})")
        wait_for(lambda: call("status")["connected"])

        # The end of the period, brought forward too.
        chrome.popup.evaluate(
            """async () => {
                const { sharing } = await chrome.storage.session.get();
                await chrome.storage.session.set({ sharing: { ...sharing, until: Date.now() + 500 } });
            }"""
        )
        chrome.shows("Off", "The time ran out")
        assert "off or away" in call("tabs")["error"]

        # The clock is set back a day, which makes the period seem to lie ahead.
        chrome.switch_on(owner)
        chrome.popup.evaluate(
            """async () => {
                const { session, since, until } = (await chrome.storage.session.get()).sharing;
                await chrome.storage.session.set({ sharing: { session, since: since + 864e5, until: until + 864e5 } });
            }"""
        )
        chrome.shows("Off", "The time ran out")

        chrome.switch_on(owner)
        chrome.close()
        chrome.start()
        chrome.shows("Off")
        assert "off or away" in call("tabs")["error"]

        chrome.switch_on(owner)
        [device] = [each for each in owner.get("/api/devices")["devices"] if each["kind"] == "extension"]
        owner.delete(f"/api/devices/{device['id']}")
        assert "off or away" in call("tabs")["error"]
        chrome.shows("Not paired", "revoked")

        # The user has narrowed its site access in Chrome's settings.
        chrome.visit("chrome://extensions").evaluate(
            "(id) => chrome.developerPrivate.updateExtensionConfiguration({extensionId: id, hostAccess: 'ON_CLICK'})",
            chrome.popup.evaluate("chrome.runtime.id"),
        )
        chrome.popup.bring_to_front()
        chrome.press("Pair")
        chrome.shows("Not paired", "Site access")
