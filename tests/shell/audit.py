"""What every screen is held to: axe-core, the keyboard, and the width of the window."""

from tests.shell.catalogue import WEB

AXE = WEB / "node_modules/axe-core/axe.min.js"

# axe gives up on text over a gradient, so the glow is off here; test_themes.py judges the colours over it.
RUN_AXE = """async ([theme, within, rules]) => {
  document.documentElement.dataset.theme = theme;
  document.querySelector(".app").style.background = "none";
  const { violations, passes } = await axe.run(within, {
    iframes: false, preload: false, resultTypes: ["violations"], runOnly: rules ?? undefined,
  });
  const faults = violations.filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${theme} ${id}: ${html.slice(0, 160)}`));
  return passes.some(({ id }) => id === "color-contrast") ? faults : ["no contrast was measured"];
}"""

# Text fields that are part of a larger box, such as the composer, show the focus on that box.
WATCH_FOCUS = """() => {
  const main = document.querySelector("main");
  // React marks each element that takes clicks with `onclick`. A long list is one stop, and its rows take the arrows.
  const controls = () => [...main.querySelectorAll("*")]
    .filter((one) => one.onclick || one.matches("a[href], input, select, textarea, summary"))
    .filter((one) => one.checkVisibility({ visibilityProperty: true }))
    .filter((one) => !one.matches(":disabled, .virtual *, .md-task *"));
  const before = controls();
  const walk = window.walk = { seen: new Set(), faults: [] };
  walk.result = () => {
    const now = controls();
    if (now.length !== before.length || now.some((one, at) => one !== before[at])) return null;
    const missed = now.filter((one) => !walk.seen.has(one));
    return [...walk.faults, ...missed.map((one) => `not reached by Tab: ${one.outerHTML.slice(0, 160)}`)];
  };
  main.focus();
  walk.step = () => {
    const at = document.activeElement;
    if (at === main || !main.contains(at)) return "left";
    if (walk.seen.has(at) && !at.matches("iframe")) return "trapped";
    walk.seen.add(at);
    if (at.closest(".cm-editor, .xterm")) return "takes tab";
    if (getComputedStyle(at).outlineStyle === "none" && !at.matches("iframe, .chat-field *")) {
      walk.faults.push(`no focus ring: ${at.outerHTML.slice(0, 160)}`);
    }
  };
}"""

CLIPPED = """() => [...document.querySelectorAll(".header, main, .screen, .card, .dialog-body")]
  .filter((box) => box.scrollWidth > box.clientWidth + 1)
  .map((box) => `wider than its box: ${box.outerHTML.slice(0, 160)}`)"""


def settle(page):
    page.evaluate("() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    page.wait_for_function("""() => document.querySelector(".header h1") &&
      !document.querySelector(".loading, .editor > pre, .terminal-frame:not(:has(.xterm))")""")


def axe_faults(page, theme="midnight", within="html", rules=None):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    return page.evaluate(RUN_AXE, [theme, within, rules])


def layout_faults(page):
    return page.evaluate(CLIPPED)


def keyboard_faults(page):
    """Tabs through the screen, and lists the controls that the focus misses or does not show on."""
    page.evaluate(WATCH_FOCUS)
    state = None
    while state != "left":
        if state == "trapped":
            return [f"trapped: {page.evaluate('document.activeElement.outerHTML.slice(0, 160)')}"]
        if state == "takes tab":
            page.keyboard.press("Escape")
        page.keyboard.press("Tab")
        state = page.evaluate("walk.step()")
    faults = page.evaluate("walk.result()")
    # Controls that came or went meanwhile call for another walk.
    return keyboard_faults(page) if faults is None else faults
