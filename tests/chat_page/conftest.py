import subprocess

import pytest

from tests.support import REPO

WEB = REPO / "hermes_ui" / "web"

PARTS = """
import { createElement } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import * as reducer from "./features/chat/reducer";
import { Markdown } from "./ui/markdown";

const [roots, views] = [{}, {}];
function show(text, streaming = false, name = "a") {
  const box = document.getElementById(name);
  roots[name] ??= createRoot(box);
  const ref = (view) => (views[name] = view);
  flushSync(() => roots[name].render(text === null ? null : createElement(Markdown, { text, streaming, ref })));
  return box;
}
/** As a reply grows. Gives whether it took no render. */
const grow = (text) => views.a?.extend(text) || !show(text, true);
Object.assign(window, { show, grow, reducer });
"""


@pytest.fixture(scope="session")
def parts_script():
    command = [WEB / "node_modules/.bin/esbuild", "--bundle", "--preserve-symlinks", "--loader:.css=empty", "--minify"]
    command += ["--define:LOCALES=[]", '--define:process.env.NODE_ENV="production"']
    return subprocess.run(command, input=PARTS, cwd=WEB, capture_output=True, text=True, check=True).stdout


@pytest.fixture(scope="module")
def parts(browser, parts_script):
    """A page with no server and no CSP that has the `reducer`, and `show` and `grow` for Markdown."""

    def answer(route):
        vendor = REPO / "hermes_ui" / route.request.url.split("/", 3)[3]
        if vendor.is_file():
            route.fulfill(path=vendor)
        else:
            route.fulfill(content_type="text/html; charset=utf-8", body='<div id="a"></div><div id="b"></div>')

    page = browser.new_page()
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    page.route("http://parts.test/**", answer)
    page.goto("http://parts.test/")
    page.add_script_tag(content=parts_script)
    yield page
    page.close()
    assert not errors
