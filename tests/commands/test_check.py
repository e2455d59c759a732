import json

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
    assert said.startswith("records/a.bib:2: warning: ") and "a.bib:1" in said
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
