"""Attaching PDFs to their works."""

import pytest

import bibsite
from documents import pdf
from support import files_of, write

LIBRARY = """
    @article{north, author={Voss, Ida}, title={Reeds of the far north in winter}, year=2019, doi={10.5555/north}}
    @article{south, author={Quill, Bea}, title={Sedges of the deep south in summer}, year=2020, journal={Marsh}}
    @misc{air, author={Voss, Ida}, title={Counting from the air}, year=2021, eprint={2101.00001}, archiveprefix={arXiv}}
    @article{ed, author={Brandt, Otis}, title={Editorial}, year=2018, journal={Marsh}}
"""
NORTH, SOUTH = "Reeds of the far north in winter", "Sedges of the deep south in summer"


def attached(folder):
    return [work.key for work in bibsite.load(folder).works if work.link("pdf")]


CASES = {
    "a DOI in the metadata": (pdf("A scan", Subject="Marsh 7 (2019). doi:10.5555/NORTH"), ["north"]),
    "a DOI on the page": (pdf("Marsh 7\nhttps://doi.org/10.5555/north.\nAn earlier title"), ["north"]),
    "arXiv's stamp": (pdf("Another title\narXiv:2101.00001v2 [cs.CV] 1 Jan 2021"), ["air"]),
    "a wrapped title": (pdf("Marsh 8\nSEDGES OF THE DEEP\nSOUTH IN SUMMER\nB. Quill"), ["south"]),
    "a title in the metadata": (pdf("", Title=SOUTH), ["south"]),
    "a short title with its author": (pdf("Editorial\nOtis Brandt"), ["ed"]),
    "a short title of somebody else's": (pdf("Editorial\nTilde de Marn"), []),
    "a longer title": (pdf(f"{SOUTH}\nand in autumn\nB. Quill"), []),
    "a DOI among the references": (pdf(f"Rushes\nReferences\n{NORTH}\ndoi:10.5555/north"), []),
    "a DOI in a sentence": (pdf("Rushes\nThis follows the method of doi:10.5555/north closely."), []),
    "a DOI in a note": (pdf("Rushes\n1 Voss, I. (2019). Reeds. Marsh 7.\nhttps://doi.org/10.5555/north"), []),
    "a correction": (pdf(f"Correction to:\n{NORTH}\nThe original article is at\nhttps://doi.org/10.5555/north"), []),
    "another's DOI under its own title": (pdf(f"{SOUTH}\nB. Quill\ndoi:10.5555/north"), ["south"]),
}


@pytest.mark.parametrize(("content", "keys"), CASES.values(), ids=list(CASES))
def test_which_work_a_pdf_is(run, tmp_path, content, keys):
    write(tmp_path, {"records/a.bib": LIBRARY, "papers/x.pdf": content})
    done = run("import", "papers")
    assert done.exit_code == 0 and attached(tmp_path) == keys
    assert ("Left out papers/x.pdf" in done.stdout) == (not keys)


def test_the_plan_comes_first_and_a_second_run_changes_nothing(run, tmp_path):
    write(tmp_path, {"records/a.bib": LIBRARY, "papers/x.pdf": pdf(SOUTH), "papers/y.pdf": pdf(f"{SOUTH}\nA draft")})
    before = files_of(tmp_path)
    plan = run("import", "papers", "--dry-run").stdout
    assert f'papers/x.pdf goes with "{SOUTH}", by its title' in plan and "publishes" in plan
    assert "Left out papers/y.pdf" in plan and files_of(tmp_path) == before
    run("import", "papers")
    after = files_of(tmp_path)
    assert run("import", "papers").exit_code == 0 and files_of(tmp_path) == after
    assert run("build", "--strict").exit_code == 0
    assert before["papers/x.pdf"] in files_of(tmp_path / "site").values()


@pytest.mark.parametrize(("answer", "keys"), [("y", ["south"]), ("n", []), ("", [])])
def test_at_a_terminal_the_owner_sees_the_plan_and_is_asked(run, tmp_path, monkeypatch, answer, keys):
    monkeypatch.setattr("bibsite.cli.importing._is_attended", lambda: True)
    write(tmp_path, {"records/a.bib": LIBRARY, "x.pdf": pdf(SOUTH)})
    done = run("import", "x.pdf", input=f"{answer}\n")
    assert done.stderr.index(SOUTH) < done.stderr.index("publishes") < done.stderr.index("Attach them?")
    assert attached(tmp_path) == keys and (done.exit_code == 0) == bool(keys)


def test_pdfs_find_the_works_of_a_list_in_the_same_import(run, tmp_path):
    write(tmp_path, {"x.pdf": pdf(SOUTH), "list.txt": f"Quill, B. (2020). {SOUTH}. Marsh, 8, 1-9."})
    assert run("import", "x.pdf", "list.txt").exit_code == 0 and len(attached(tmp_path)) == 1


@pytest.mark.parametrize(("title", "works"), [("Reeds of lake 1", 1), ("A paper that cites it", 0)])
def test_look_up_makes_a_work_of_a_pdf(run, web, tmp_path, title, works):
    page = f"{title}\ndoi:10.5555/reed.1\nAbstract\n" + "Some more of the text.\n" * 20
    write(tmp_path, {"bibsite.toml": web.settings, "records/a.bib": LIBRARY, "x.pdf": pdf(page)})
    assert "--look-up" in run("import", "x.pdf").stdout and web.requests == []
    assert run("import", "x.pdf", "--look-up").exit_code == 0
    assert len(attached(tmp_path)) == len(bibsite.load(tmp_path).works) - 4 == works


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (pdf(SOUTH)[:300], "damaged or cut off"),
        (b"%PDF-1.7\n" + bytes(range(256)), "damaged or cut off"),
        (b"<html>Please log in</html>", "this is no PDF"),
        (b"", "this is no PDF"),
        (pdf(SOUTH, password="secret"), "encrypted"),
    ],
    ids=range(5),
)
def test_a_damaged_pdf_is_named_and_the_rest_comes(run, tmp_path, content, message):
    write(tmp_path, {"records/a.bib": LIBRARY, "papers/bad.pdf": content, "papers/good.pdf": pdf(NORTH)})
    done = run("import", "papers")
    (line,) = done.stderr.splitlines()
    assert done.exit_code == 1 and line.startswith("papers/bad.pdf:1: error: ") and message in line
    assert attached(tmp_path) == ["north"]
