import contextlib
import json
import os
import re
import subprocess
import sys

import pytest

from support import bibsite, exported, files_of, write

CLEAN = "@article{a, author = {Voss, Ida}, title = {Reeds of the far north}, journal = {Ponds}, year = 2020}\n"
TWIN = CLEAN.replace("{a,", "{b,").replace("2020", "2021")


def test_clean_records_get_one_line_and_nothing_is_written(tmp_path):
    write(tmp_path, {"records/a.bib": CLEAN})
    done = bibsite(tmp_path, "check")
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "Found no problems.\n")
    assert [path.name for path in tmp_path.iterdir()] == ["records"] and list(files_of(tmp_path)) == ["records/a.bib"]


def test_the_printed_lines_can_be_pasted(tmp_path):
    write(tmp_path, {"records/a.bib": CLEAN + TWIN})
    done = bibsite(tmp_path, "check")
    said, lines, summary = done.stderr.split("\n\n")
    assert (done.returncode, summary) == (0, "Found 1 doubt.\n")
    assert said.startswith("records/a.bib:2: doubt: ") and "a.bib:1" in said
    write(tmp_path, {"records/twins.md": lines})
    assert len(exported(tmp_path)) == 1


def test_json_lists_errors_first_and_never_quotes_what_is_private(tmp_path):
    private = CLEAN.replace("2020}", "2020, annote = {Weak paper}}")
    write(
        tmp_path, {"lab/a.bib": private + TWIN, "lab/b.md": "---\nkey: b\nhidden: true\n---\n", "lab/z.bib": "Log in"}
    )
    done = bibsite(tmp_path, "check", "lab", "--json")
    rows = json.loads(done.stdout)
    assert done.returncode == 1
    assert [(row["severity"], row["kind"], row["file"], row["line"]) for row in rows] == [
        ("error", "unrecognised", "lab/z.bib", 1),
        ("doubt", "private-fields", "lab/a.bib", 1),
        ("doubt", "hidden-work", "lab/a.bib", 2),
        ("doubt", "hidden-work", "lab/b.md", 1),
    ]
    assert "annote" in rows[1]["message"] and "Weak" not in done.stdout


def test_doubts_about_people_are_included(tmp_path):
    names = ("Voss, Ida", "Voss, Ivo", "Voss, I.")
    write(
        tmp_path,
        {
            "records/a.bib": "".join(
                f"@misc{{k{n}, author = {{{name}}}, title = {{Part {n}}}, year = 2020}}\n"
                for n, name in enumerate(names)
            )
        },
    )
    assert any(
        "Voss" in row["message"] and row["fix"] for row in json.loads(bibsite(tmp_path, "check", "--json").stdout)
    )


def test_no_readable_record_is_exit_2(tmp_path):
    write(tmp_path, {"records/a.bib": "Log in"})
    done = bibsite(tmp_path, "check")
    assert done.returncode == 2 and "records/a.bib:1: error:" in done.stderr


def on_terminal(folder, *arguments):
    """What `check` prints when standard error is a terminal."""
    pty = pytest.importorskip("pty")
    ours, theirs = pty.openpty()
    with subprocess.Popen([sys.executable, "-m", "bibsite", "check", *arguments], cwd=folder, stderr=theirs):
        os.close(theirs)
        printed = b""
        with contextlib.suppress(OSError):  # how Linux says that the other end is closed
            while chunk := os.read(ours, 4096):
                printed += chunk
    os.close(ours)
    return re.sub(r"(?s).*\x1b\[\??\d*[A-Za-z]", "", printed.decode()).splitlines()  # after the progress bar


MESSY = {
    "records/a.bib": "@book{empty,\n}\n" * 40
    + "".join(f"@book{{k{n}, title = {{Part {n}}}, author = {{Voss, Ida}}}}\n" for n in range(7))
}


def test_a_terminal_gets_counts_then_the_first_few_and_repeats_as_one_line(tmp_path):
    write(tmp_path, MESSY)
    lines = on_terminal(tmp_path)
    assert [line.split()[:3] for line in lines[:2]] == [["40", "errors", "unreadable"], ["7", "doubts", "incomplete"]]
    (error,) = (line for line in lines if ": error: " in line)
    assert error.endswith("(and 39 more in this file)")
    assert sum(": doubt: " in line for line in lines) == 3
    assert "  and 4 more: bibsite check --kind incomplete" in lines
    assert sum(": doubt: " in line for line in on_terminal(tmp_path, "--kind", "incomplete")) == 7


def test_a_pipe_gets_everything_and_a_kind_keeps_the_exit_code(tmp_path):
    write(tmp_path, MESSY)
    printed = bibsite(tmp_path, "check").stderr
    assert (printed.count(": error: "), printed.count(": doubt: ")) == (40, 7)
    done = bibsite(tmp_path, "check", "--json", "--kind", "incomplete")
    assert (done.returncode, len(json.loads(done.stdout))) == (1, 7)


def test_fix_accepts_the_named_kinds_and_no_other(tmp_path):
    plurals = CLEAN.replace("2020}", "2020, keywords = {pond}}") + TWIN.replace("2021}", "2021, keywords = {ponds}}")
    write(tmp_path, {"records/a.bib": plurals})
    done = bibsite(tmp_path, "check", "--fix", "--kind", "same-keyword")
    assert done.returncode == 0 and done.stderr.startswith("Accepted 1 suggestion, as answers in records/bibsite-")
    assert [item["keyword"] for item in exported(tmp_path)] == ["ponds", "ponds"]
    assert (tmp_path / "records/a.bib").read_text() == plurals
    assert [row["kind"] for row in json.loads(bibsite(tmp_path, "check", "--json").stdout)] == ["likely-duplicate"]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ((), "--fix needs the kind"),
        (("--kind", "same-keywords"), "Did you mean same-keyword?"),
        (("records/a.bib", "--kind", "likely-duplicate"), "put this file in a folder"),
    ],
)
def test_a_fix_that_is_refused_writes_nothing(tmp_path, arguments, said):
    write(tmp_path, {"records/a.bib": CLEAN + TWIN})
    done = bibsite(tmp_path, "check", "--fix", *arguments)
    assert done.returncode == 2 and said in done.stderr
    assert list(files_of(tmp_path)) == ["records/a.bib"]
