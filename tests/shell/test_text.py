"""Interface text: the catalogue, plurals and formats."""

import json
import subprocess

from tests.support import REPO

WEB = REPO / "hermes_ui" / "web"

POLISH = {
    "Delete {name}": "Usuń {name}",
    "{n} chats": {"one": "{n} czat", "few": "{n} czaty", "many": "{n} czatów"},
}
SCRIPT = """
import { loadLanguage, plural, t } from "./lib/i18n";
import { formatBytes, formatDuration } from "./lib/format";
loadLanguage().then(() => {
  const chats = [1, 3, 12000].map((n) => plural(n, "{n} chat", "{n} chats"));
  const texts = [t("Delete {name}", { name: "$& {name}" }), t("Not translated"), ...chats];
  const figures = [...[999, 1500, 2e9].map(formatBytes), ...[0.42, 59.6, 185, 90000].map(formatDuration)];
  console.log(JSON.stringify({ fetched, texts, figures }).replaceAll("\\u00a0", " "));
});
"""


def run_node(script, before=""):
    command = [WEB / "node_modules/.bin/esbuild", "--bundle", '--define:LOCALES=["pl"]']
    bundle = subprocess.run(command, input=script, cwd=WEB, capture_output=True, text=True, check=True).stdout
    done = subprocess.run(["node"], input=before + bundle, capture_output=True, text=True, check=True)
    return json.loads(done.stdout)


def run_in(language):
    browser = f"""
        const fetched = [], navigator = {{ languages: ["en-US"] }};
        const document = {{ documentElement: {{ dataset: {{ build: "b1" }} }} }};
        const localStorage = {{ getItem: () => '"{language}"' }};
        const strings = {json.dumps(POLISH)}, fetch = async (url) => (fetched.push(url), Response.json(strings));
    """
    return run_node(SCRIPT, browser)


def test_english_needs_no_catalogue():
    assert run_in("en") == {
        "fetched": [],
        "texts": ["Delete $& {name}", "Not translated", "1 chat", "3 chats", "12,000 chats"],
        "figures": ["999 B", "1.5 kB", "2 GB", "0.4s", "1m", "3m 5s", "1d 1h"],
    }


def test_another_language_loads_its_catalogue_and_plural_forms():
    polish = run_in("pl")
    assert polish["fetched"] == ["vendor/locales/first/pl?build=b1"]
    assert polish["texts"] == ["Usuń $& {name}", "Not translated", "1 czat", "3 czaty", "12 000 czatów"]
    assert polish["figures"][1] == "1,5 kB"
