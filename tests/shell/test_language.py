"""The page's language: the browser's by default, or the one chosen in Settings."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import wait_for


def test_the_language_follows_the_browser_until_one_is_chosen(server, make_context):
    page = server.open(make_context(locale="zh-CN").new_page(), "settings/appearance")
    expect(page.get_by_text("文字大小")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("lang", "zh")

    page.get_by_role("combobox", name="语言").select_option(label="English")
    expect(page.get_by_text("Text size")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("lang", "en")

    page.get_by_role("combobox", name="Language").select_option(label="Same as the browser")
    expect(page.get_by_text("文字大小")).to_be_visible()


def test_an_english_browser_can_choose_chinese(server, page):
    server.open(page, "settings/appearance").get_by_role("combobox", name="Language").select_option(label="中文")
    expect(page.get_by_text("文字大小")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("lang", "zh")


def test_dates_and_numbers_follow_the_locale_and_stay_current(server, make_context):
    server.workspace.mkdir(exist_ok=True)
    (server.workspace / "notes.txt").write_text("x" * 1500)
    for locale, first_day, limit in (("en-US", "Sun", "2,200"), ("de-DE", "Mo", "2.200"), ("zh-CN", "周一", "2,200")):
        page = make_context(locale=locale).new_page()
        page.clock.install()
        expect(server.open(page, "cron/calendar").locator(".cron-date").first).to_contain_text(first_day)
        expect(server.open(page, "memory").locator(".memory-usage")).to_contain_text(limit)

    server.open(page, f"files?file={server.workspace}/notes.txt")
    expect(page.locator(".viewer-title")).to_contain_text("1.5 kB")
    page.clock.fast_forward("03:00:00")
    expect(page.locator(".viewer-title time")).to_have_text("3小时前")


def test_the_servers_states_are_translated_with_their_figures(server, make_context):
    context = make_context(locale="zh-CN", permissions=["clipboard-read", "clipboard-write"])
    page = server.open(context.new_page(), "health")
    expect(page.get_by_role("listitem", name="网关")).to_contain_text("Hermes 网关未运行。")
    expect(page.get_by_role("listitem", name="磁盘")).to_contain_text(re.compile(r"可用 [\d.]+ GB，共 \d+ GB。"))
    page.get_by_role("button", name="复制报告").click()
    report = wait_for(lambda: page.evaluate("navigator.clipboard.readText()"))
    assert report.startswith("Hermes UI 健康报告：") and "[bad] gateway：Hermes 网关未运行。" in report


@pytest.mark.generation("0.22")
def test_the_servers_words_are_translated_around_those_of_others(server, hermes, make_server, make_context):
    run = server.send("Hello").finish()
    assert "does not answer (Connection refused)" in run[-1]["message"]
    page = server.open(make_context(locale="zh-CN").new_page(), f"chat/{run.session_id}")
    expect(page.get_by_role("alert")).to_contain_text("上的 Hermes 网关没有响应（连接被拒绝）。请先启动它，然后重试。")

    server.open(page, f"files?file={server.workspace}/Paused. Home.txt")
    expect(page.locator("main")).to_contain_text(f"找不到文件 {server.workspace}/Paused. Home.txt，")
    expect(make_server(hermes).open(page, "mcp").get_by_text("终端与进程")).to_be_visible()
