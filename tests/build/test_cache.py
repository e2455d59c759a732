"""The cache and the pool change only the time."""

import random
import shutil
from pathlib import Path

import pytest
from msgspec import structs

from bibsite import build, config, readers
from bibsite.build import rendering
from bibsite.output import manifest
from bibsite.pages import catalogue
from support import files_of, write

NAMES = ["Voss, Ida", "Voss, I.", "Brandt, Otis", "de Marn, Tilde", "Quill, Sandrine"]
WORDS = ["reeds", "sedges", "ponds", "dragonflies", "moss", "herons"]


def entry(dice):
    fields = {
        "author": "{" + " and ".join(dice.sample(NAMES, 2)) + "}",
        "title": "{" + " ".join(dice.sample(WORDS, 3)) + "}",
        "year": dice.randrange(2018, 2022),
        "journal": "letters",
        "doi": f"{{10.5555/{dice.randrange(40)}}}",
        "pdf": dice.choice(["{paper.pdf}", "{}"]),
    }
    return f"@article{{k{dice.randrange(99)}, {', '.join(f'{name} = {value}' for name, value in fields.items())}}}\n"


def some_records(dice):
    return dice.choice(sorted(Path("records").glob("*.bib")))


def some_output(dice):
    return Path("site", dice.choice([*sorted(files_of(Path("site"))), manifest.FILE, "downloads/bibliography.bib"]))


def add(dice):
    write(".", {f"records/{dice.randrange(999)}.bib": entry(dice) + entry(dice)})


def change(dice):
    file = some_records(dice)
    file.write_text(file.read_text().replace(dice.choice(WORDS), dice.choice(WORDS)) + entry(dice))


def remove(dice):
    if len(list(Path("records").glob("*.bib"))) > 1:
        some_records(dice).unlink()


def rename(dice):
    some_records(dice).replace(f"records/{dice.randrange(999)}.bib")


def change_string(dice):
    write(".", {"records/strings/all.bib": f"@string{{letters = {{Letters on {dice.choice(WORDS)}}}}}"})


def change_attachment(dice):
    write(".", {"records/paper.pdf": str(dice.randrange(100, 999))})


def change_member(dice):
    write(".", {"records/people/member.md": f"---\nname: {dice.choice(NAMES)}\n---\n"})


def change_template(dice):
    write(".", {f"templates/{dice.choice(['footer', 'entry'])}.html": dice.choice(WORDS)})


def change_setting(dice):
    setting = dice.choice(['style = "ieee"', 'group_by = "type"', "search_abstracts = false", "page_size = 3"])
    write(".", {"bibsite.toml": f'base_url = "https://example.org/{dice.choice(WORDS)}/"\n[site]\n{setting}'})


def delete_output(dice):
    some_output(dice).unlink(missing_ok=True)


def alter_output(dice):
    file = some_output(dice)
    file.write_bytes(file.read_bytes()[::-1])


def corrupt_cache(dice):
    file = dice.choice(sorted(Path(".bibsite-cache").glob("*-*")))
    data = bytearray(file.read_bytes())
    data[dice.randrange(len(data))] ^= 1
    file.write_bytes(data)


EDITS = [add, change, remove, rename, change_string, change_attachment, change_member, change_template, change_setting]
EDITS += [delete_output, alter_output, corrupt_cache, lambda dice: None]


@pytest.fixture
def lab(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # Small runs, so that a few works make downloads of several pieces.
    monkeypatch.setattr(catalogue, "BLOCK_WORKS", 3)
    dice = random.Random(0)
    for start in (add, add, add, add, change_string, change_attachment):
        start(dice)


@pytest.mark.parametrize("seed", range(3))
def test_after_any_edit_a_build_gives_the_bytes_of_a_clean_one(lab, seed):
    dice = random.Random(seed)
    build.build(config.load(), build.Options())
    for edit in dice.sample(EDITS, len(EDITS)) + dice.choices(EDITS, k=5):
        edit(dice)
        warm = build.build(config.load(), build.Options())
        clean = build.build(config.load(output="clean"), build.Options(cache=False))
        assert files_of(Path("site")) == files_of(Path("clean")), edit.__name__
        assert warm == clean
        shutil.rmtree("clean")


def test_an_added_work_leaves_the_other_pages_alone(lab):
    build.build(config.load(), build.Options())
    before = {page: page.stat().st_mtime_ns for page in Path("site/publications").iterdir()}
    write(".", {"records/new.bib": "@misc{new, author = {Nobody, Else}, title = {Otters}, year = 2020}"})
    build.build(config.load(), build.Options())
    assert {page: page.stat().st_mtime_ns for page in before} == before


def test_records_that_only_moved_down_are_not_parsed_again_and_get_their_new_lines(lab, monkeypatch):
    def entries(numbers):
        return "".join(f"@misc{{k{n},\n title = {{{'Reeds ' * 200}}}, publisher = press}}\n" for n in numbers)

    text = "@string{press = {Old}}\n" + entries(range(400)) + "@string{press = {New}}\n" + entries(range(400, 800))
    write(".", {"records/long.bib": text})
    build.read(config.load(), build.Options(jobs=1), print)
    write(".", {"records/long.bib": "@misc{top, title = {Otters}}\n" + text})
    clean = build.read(config.load(), build.Options(cache=False, jobs=1), print)
    parsed, parse = [], readers.parse
    monkeypatch.setattr(readers, "parse", lambda segment: parsed.append(segment) or parse(segment))
    assert build.read(config.load(), build.Options(jobs=1), print) == clean
    assert len(parsed) == 1
    assert [record.publisher for record in clean.records if record.place.file == "long.bib"][400:402] == ["Old", "New"]


def test_an_unchanged_site_is_not_rendered_again(lab, monkeypatch):
    first = build.build(config.load(), build.Options())
    monkeypatch.delattr(rendering, "stage")
    assert build.build(config.load(), build.Options()) == first


def test_nor_is_one_whose_warning_comes_with_a_question(tmp_path, monkeypatch):
    entries = (f"@book{{{title}, title = {{{title}}}, doi = {{10.5555/a}}}}\n" for title in ("Reeds", "Otters"))
    write(tmp_path, {"records/a.bib": "".join(entries)})
    first = build.build(config.load(tmp_path), build.Options())
    assert [problem.kind for problem in first.problems] == ["shared-identifier"]
    monkeypatch.delattr(rendering, "stage")
    assert build.build(config.load(tmp_path), build.Options()) == first


def test_a_large_site_gets_a_warning_that_names_settings(lab, monkeypatch):
    monkeypatch.setattr(build.outcome, "PAGES_LIMIT", 1000)
    outcome = build.build(structs.replace(config.load(), output="large"), build.Options())
    (warning,) = [problem for problem in outcome.problems if problem.kind == "size"]
    named = set(warning.message.split("`")[1::2])
    assert named and named <= set(config.keys())
    assert outcome.size == sum(len(data) for name, data in files_of(Path("large")).items() if name != manifest.FILE)


def test_a_manifest_cannot_remove_files_outside_the_site(lab):
    build.build(config.load(), build.Options())
    write(".", {"elsewhere/precious": "x", "site/.bibsite-staging/left": "x"})
    Path("site/door").symlink_to("../elsewhere")
    listed = manifest.read(Path("site"))
    manifest.write(
        Path("site"), listed | {"../elsewhere/precious", "door/precious", str(Path("elsewhere/precious").resolve())}
    )
    build.build(config.load(), build.Options())
    assert Path("elsewhere/precious").exists()
    assert manifest.read(Path("site")) == listed
