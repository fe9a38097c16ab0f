import re

import pytest
from playwright.sync_api import expect

from tests.support import screenshot, wait_for

GREEN = """() => {
  const ok = getComputedStyle(document.documentElement).getPropertyValue("--ok");
  return Object.assign(document.createElement("i").style, {color: ok}).color;
}"""


@pytest.fixture
def server(make_server):
    server = make_server(env={"SHELL": "/bin/bash"})
    (server.root / ".bash_profile").write_text(r"PS1='\[\e[32m\]ready\[\e[0m\]> '")
    return server


def run(page, command):
    page.keyboard.type(command + "\n")


def test_a_session_on_the_desktop(server, page):
    screen = server.open(page, "terminal").locator(".xterm-rows")
    expect(screen).to_contain_text("ready>")
    expect(screen.get_by_text("ready")).to_have_css("color", page.evaluate(GREEN))

    run(page, "yes")
    expect(screen).to_contain_text("y" * 20)
    page.keyboard.press("Control+c")
    expect(screen).to_contain_text("ready>")

    # The question to the terminal must not be answered again when the reload replays it.
    run(page, r"clear; printf '\e[6n'; read -sd R; kept=4; ls --color -la; echo asked$?")
    expect(screen).to_contain_text("asked0")
    page.reload()
    expect(screen).to_contain_text("asked0")
    run(page, "echo kept=$kept; stty size")
    expect(screen).to_contain_text("kept=4")
    screenshot(page, "terminal")

    page.evaluate("""localStorage.setItem("hermes-ui.appearance", '{"theme": "dawn"}')""")
    page.reload()
    expect(screen).to_contain_text("kept=4")
    expect(screen.get_by_text("ready").last).to_have_css("color", page.evaluate(GREEN))
    screenshot(page, "terminal-dawn")

    rows = screen.locator("> div").count()
    page.set_viewport_size({"width": 1440, "height": 600})
    wait_for(lambda: screen.locator("> div").count() < rows)
    run(page, "echo rows=$(stty size)")
    expect(screen).to_contain_text(f"rows={screen.locator('> div').count()} ")

    page.get_by_role("button", name="New shell").click()
    expect(page.get_by_role("tab", name="Shell · hermes-workspace")).to_have_attribute("aria-selected", "true")
    expect(screen).to_have_text("ready>")
    run(page, "exit 3")
    expect(page.get_by_text("with status 3")).to_be_visible()
    page.get_by_role("button", name="Close terminal").click()
    expect(screen).to_contain_text("kept=4")
    page.get_by_role("button", name="Close terminal").click()
    expect(page.get_by_text("Shell is closed")).to_be_visible()
    assert server.get("/api/terminals") == {"terminals": []}
    page.get_by_role("button", name="Start", exact=True).click()
    expect(screen).to_have_text("ready>")


def test_keys_arrive_once_when_answers_are_lost(server, page):
    screen = server.open(page, "terminal").locator(".xterm-rows")
    expect(screen).to_contain_text("ready>")
    lost = []

    def lose_the_answer(route):
        lost.append(route.fetch().status)
        route.abort()

    page.route(re.compile("/input"), lose_the_answer, times=2)
    run(page, "echo abcdefghijklmnopqrstuvwxyz > typed; echo saved$?")
    expect(screen).to_contain_text("saved0")
    assert lost == [200, 200]
    assert (server.workspace / "typed").read_text() == "abcdefghijklmnopqrstuvwxyz\n"


def test_vim_and_top_with_the_key_row_of_a_phone(server, phone):
    screen = server.open(phone, "terminal").locator(".xterm-rows")
    expect(screen).to_contain_text("ready>")
    screen.locator("..").tap()

    def press(name):
        phone.locator(".terminal-keys").get_by_role("button", name=name, exact=True).tap()

    run(phone, "vim -u NONE -N note.txt")
    expect(screen).to_contain_text("~")
    phone.keyboard.type("iac")
    press("Left")
    phone.keyboard.type("b")
    press("Esc")
    run(phone, ":wq")
    expect(screen).to_contain_text("ready>")
    assert (server.workspace / "note.txt").read_text() == "abc\n"

    run(phone, "top -p $$")
    expect(screen).to_contain_text("PID")
    screenshot(phone, "terminal")
    press("Ctrl")
    phone.keyboard.type("c")
    expect(screen).to_contain_text("ready>")
    run(phone, "clear; seq 1000 1200")
    expect(screen).to_contain_text("1200")
    touch = phone.context.new_cdp_session(phone)
    for kind, points in [("touchStart", [200]), ("touchMove", [300]), ("touchMove", [600]), ("touchEnd", [])]:
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": 150, "y": y} for y in points]})
    expect(screen).not_to_contain_text("1200")


def test_a_missing_claude_says_how_to_get_it(make_server, page, tmp_path):
    make_server(env={"PATH": tmp_path}).open(page, "terminal/claude")
    expect(page.get_by_text("npm install -g @anthropic-ai/claude-code")).to_be_visible()
    screenshot(page, "terminal-claude")


def test_columns_line_up_in_every_alphabet(server, page):
    screen = server.open(page, "terminal").locator(".xterm-rows")
    expect(screen).to_contain_text("ready>")
    (server.root / "lines").write_text("".join(f"{letter * 100}\x1b[31m|\x1b[0m\n" for letter in "aжλ─"))
    run(page, "cat ~/lines")
    ends = screen.get_by_text("|", exact=True)
    expect(ends).to_have_count(4)
    page.evaluate("document.fonts.ready")
    places = ends.evaluate_all("(all) => all.map((end) => end.getBoundingClientRect().x)")
    assert max(places) - min(places) < 1
