"""CSV as people save it gives the table that the clean file gives."""

import csv
import io
import random

import pytest

from hermes_ui.errors import Invalid
from hermes_ui.files.table import MAX_READ, MAX_ROWS, read_table, read_table_file

COLUMNS = ["name", "note", "total"]
ROWS = [["Zoë", "two\nlines", "1,5"], ["=1+1", 'says "hi"; bye', "20,25"], ["007", "", "3,0"]]


def saved(rows, separator=",", ending="\n", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **options).writerows(rows)
    return text.getvalue().replace("\r\n", "\n").replace("\n", ending).encode()


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_separators_endings_titles_and_padding(separator, ending):
    forms = {
        (): [COLUMNS, [], *ROWS, ["", "", ""]],
        ("Sales, 2026",): [["Sales, 2026"], COLUMNS, *ROWS],
        ("Sales",): [["Sales", "", ""], ["", "", ""], COLUMNS, *([*row, ""] for row in ROWS)],
        ("Sales", "Exported today"): [["Sales"], ["Exported", "today"], [], COLUMNS, *ROWS],
    }
    for notes, rows in forms.items():
        for start in (b"", b"\xef\xbb\xbf", f"sep={separator}{ending}".encode()):
            table = read_table(start + saved(rows, separator, ending))
            assert (table["notes"], table["columns"], table["rows"]) == (list(notes), COLUMNS, ROWS)


def test_what_only_looks_like_a_title_or_a_separator():
    def shape(text):
        table = read_table(text.encode())
        return [table["columns"], *table["rows"]]

    assert shape(",value\n0,a\n1,b") == [["", "value"], ["0", "a"], ["1", "b"]]
    assert shape("price\n1,5\n2,25\n") == [["price"], ["1,5"], ["2,25"]]
    assert shape("a,b,c\n1\n2,3\n") == [["a", "b", "c"], ["1", "", ""], ["2", "3", ""]]
    assert shape("a,b\n1,2,3\n4,5\n") == [["a", "b", ""], ["1", "2", "3"], ["4", "5", ""]]
    assert shape("name,tags\nx,a;b;c\ny,d;e;f\n") == [["name", "tags"], ["x", "a;b;c"], ["y", "d;e;f"]]
    assert shape("```csv\na,b\none\0,two\n```\n") == [["a", "b"], ["one␀", "two"]]
    assert shape("") == [[]]


def test_random_cells_come_back_as_they_were():
    rng = random.Random(5)
    for _ in range(200):
        width = rng.randint(2, 6)
        rows = [[f"h{index}" for index in range(width)]]
        rows += [["a" + "".join(rng.choices('x1,;"\n|é ', k=4)) + "z" for _ in range(width)] for _ in range(5)]
        table = read_table(saved(rows, rng.choice(",;\t"), quoting=rng.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL])))
        assert [table["columns"], *table["rows"]] == rows


@pytest.mark.parametrize("row", ["é,2\n", "1,2\r", '"a\nb",2\r\n', "1,2\n\n", "1," + "x" * 999 + "\n"], ids=len)
@pytest.mark.parametrize("count", [0, MAX_ROWS, 10 * MAX_ROWS])
def test_a_file_is_read_only_as_far_as_its_table(row, count):
    data = f"a,b\n{row * count}".encode()
    file = io.BytesIO(data)
    assert read_table_file(file) == read_table(data[: MAX_READ + 1])
    assert file.tell() <= (2 * MAX_ROWS * len(row.encode()) if row == "é,2\n" else MAX_READ + 1)


def test_limits_and_other_encodings_are_said():
    long = read_table(b"a,b\n" + b"1,2\n" * (MAX_ROWS + 1))
    assert (len(long["rows"]), long["more"], long["numeric"]) == (MAX_ROWS, True, [True, True])
    assert read_table(b"a,b\n" + b"1,2\n" * MAX_ROWS)["more"] is False
    cut = read_table((b"a,b\n" + (b"1," + b"x" * 999 + b"\n") * 3000)[: MAX_READ + 1])
    assert cut["more"] and {len(row[1]) for row in cut["rows"]} == {999}
    assert read_table("a,b\né,1".encode("cp1252"))["damaged"] is True
    with pytest.raises(Invalid, match="CSV UTF-8"):
        read_table("a,b\n1,2".encode("utf-16"))
