"""The page's readers of event streams and of diffs, under Node, on seeded cases."""

import difflib
import json
import random
import subprocess
from pathlib import Path

from hermes_ui.http import sse_frame
from tests.support import REPO

PIECES = ["\n", "\n\n", "\r", "data: ", "id: ", ":", " ", "\u2028", "\ufeff", "🙂", "季", '"']
LINES = ["a", "b", "", " ", "-- a", "++ b", "@@ -1 +1 @@", "diff x", "index 1", "\\ c", "季"]


def stream_case(chance):
    """The bytes in pieces, perhaps cut short, and the events that are whole."""
    events = [(chance.choice([None, "a-1"]), "".join(chance.choices(PIECES, k=5))) for _ in range(4)]
    frames = [sse_frame(text, "token", name) + chance.choice([b"", b": ping\n\n"]) for name, text in events]
    data = b"".join(frames)[: chance.choice([None, chance.randrange(200)])]
    cuts = sorted(chance.choices(range(len(data) + 1), k=chance.choice([2, 200])))
    whole = events[: data.count(b'"\n\n')]
    return [list(data[start:end]) for start, end in zip([0, *cuts], [*cuts, None])], whole


def test_streams_and_diffs(tmp_path):
    chance = random.Random(1)
    streams = [stream_case(chance) for _ in range(300)]
    versions = [[chance.choices(LINES, k=chance.randrange(12)) for _ in "ab"] for _ in range(300)]
    diffs = [list(difflib.unified_diff(*pair, "a", "b", n=chance.randrange(3), lineterm="")) for pair in versions]
    given = {
        "streams": [chunks for chunks, _ in streams],
        "diffs": [chance.choice(["\n", "\r\n"]).join([*lines, ""]) for lines in diffs],
    }
    script, source = tmp_path / "parsers.mjs", Path(__file__).with_name("page_parsers.ts")
    esbuild = [REPO / "hermes_ui/web/node_modules/.bin/esbuild", "--bundle", "--platform=node", "--format=esm"]
    subprocess.run([*esbuild, f"--outfile={script}", source], check=True, capture_output=True)
    found = json.loads(subprocess.check_output(["node", script], input=json.dumps(given).encode(), timeout=300))

    for (_, events), frames in zip(streams, found["streams"]):
        assert [(name, json.loads(data)) for name, data in frames] == events
    for (_, after), lines, parsed in zip(versions, diffs, found["diffs"]):
        kinds = {"+": "add", "-": "remove", " ": "same", "@": "note"}
        assert not lines or [(one["kind"], one["text"]) for one in parsed] == [(kinds[x[0]], x) for x in lines[2:]]
        numbered = [one for one in parsed if lines and one["kind"] in ("add", "same")]
        assert all(after[one["number"] - 1] == one["text"][1:] for one in numbered)
    small, large = found["work"]
    assert large < 80 * max(small, 0.02), "Sixteen times the input took work as if it were quadratic"
