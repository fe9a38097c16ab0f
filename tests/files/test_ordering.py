"""The kept order of a large folder follows every change."""

from hermes_ui.files import ordering
from tests.support import wait_for


def test_a_kept_order_is_never_stale(tmp_path, monkeypatch):
    monkeypatch.setattr(ordering, "MANY", 0)
    monkeypatch.setattr(ordering, "SETTLED_SECONDS", 0.05)
    reads, read = [], ordering.children
    monkeypatch.setattr(ordering, "children", lambda folder: reads.append(folder) or read(folder))
    names = ordering.Names(None)

    def is_kept():
        reads.clear()
        return names.span(tmp_path, 0, 9) and not reads

    expected = []
    for name in ("a2", "a10", "B"):
        (tmp_path / name).touch()
        expected.append(name)
        assert names.span(tmp_path, 0, 9) == (expected, len(expected))
        wait_for(is_kept)
        assert names.span(tmp_path, 1, 2) == (expected[1:2], len(expected))
    (tmp_path / "a2").rename(tmp_path / "c")
    assert names.span(tmp_path, 0, 9) == (["a10", "B", "c"], 3)
