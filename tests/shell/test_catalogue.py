"""Every translation has each string of the page and each message of the server, no other, and the same placeholders."""

import re

import pytest

from tests.shell.catalogue import WEB, faults, keys_in, languages, read, server_keys, used_keys


@pytest.mark.parametrize("language", sorted({"zh", *languages()}))
def test_a_catalogue_matches_the_page(language):
    assert faults(used_keys(), read(language)) == [], "Run `python3 -m tests.shell.catalogue`."


@pytest.mark.parametrize("language", sorted({"zh", *languages()}))
def test_a_catalogue_matches_the_server(language):
    messages, optional = server_keys()
    assert faults(messages, read(f"server/{language}"), optional) == [], "Run `python3 -m tests.shell.catalogue`."


def test_each_lazy_module_waits_for_its_strings():
    sources = [path for folder in ("app", "features", "lib", "ui") for path in (WEB / folder).rglob("*.ts*")]
    bare = re.compile(r'\blazy\b[^;]*from "react"')
    assert sources and bare.search('import { lazy, useState } from "react";')
    assert [path.name for path in sources if bare.search(path.read_text("utf-8"))] == []


def test_keys_are_found_in_each_form_of_call():
    source = """
        // t("A comment")
        const a = [t("Plain"), t(
          'Say "{word}"', { word: t("Inner") }), split("no"), other.t("no")];
        plural(count("bad", 1), "{n} fault", "{n} faults", { name });
    """
    assert list(keys_in(source, "a.ts")) == ["Plain", 'Say "{word}"', "Inner", "{n} faults"]


@pytest.mark.parametrize("call", ["t(name)", "t(`Hi`)", 't("Hi " + name)', 'plural(n, one, other); f(1, "a", "b")'])
def test_text_that_a_translator_cannot_find_is_refused(call):
    with pytest.raises(ValueError, match="must be a literal"):
        list(keys_in(call, "a.ts"))


def test_each_kind_of_fault_is_listed():
    keys = dict.fromkeys(["Save", "Open {name}", "Empty", "{n} chats", "{n} days"], "a.ts")
    catalogue = {
        "Gone": "Brak",
        "Open {name}": "Otwórz {nazwa}",
        "Empty": "",
        "{n} chats": {"one": "czat", "other": "{n} czatów"},
        "{n} days": {"one": "{n} dzień"},
    }
    assert faults(keys, catalogue) == [
        'missing: "Save" (a.ts)',
        'unused: "Gone"',
        'placeholders: "Open {name}"',
        'placeholders: "Empty"',
        'placeholders: "{n} days"',
    ]
