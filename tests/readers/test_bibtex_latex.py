import pytest

from support import read, read_one


def entry(fields):
    return f"@article{{key, year = 2020, {fields}}}"


TITLES = {
    "a German record": ('title = {"Uber Schilf}, language = {ngerman}', "Über Schilf"),
    "German by its author": ('title = {"Uber Schilf}, author = {M"owe, Ida}', "Über Schilf"),
    "an English record": ('title = {The "a priori" of 5" reeds and "under}', 'The "a priori" of 5" reeds and "under'),
    "a quotation in a German record": ('title = {Das "andere" Ufer}, langid = {german}', 'Das "andere" Ufer'),
    "missing spaces": ('title = {The "old"and the "best"approach}', 'The "old"and the "best"approach'),
    "a link": (r"title = {\href{https://example.org/a\_b}{Reeds}}", "Reeds"),
    "a Markdown link": ("title = {[Reeds](https://example.org)}", "Reeds"),
}


@pytest.mark.parametrize(("fields", "title"), TITLES.values(), ids=list(TITLES))
def test_titles(fields, title):
    assert read_one(entry(fields)).title.plain == title


def test_a_space_after_an_accent_in_a_name():
    [author] = read_one(entry(r"title = {Reeds}, author = {Fr{\' e}d Mu{\~ n}oz}")).authors
    assert (author.name.given, author.name.family) == ("Fréd", "Muñoz")


NAMES = {
    r"S\oren Skirg\aard": "Søren Skirgård",
    r"Fran\ccois D\kabrowski": "François Dąbrowski",
    r"Mar\'\ia \Ovrelid": "María Øvrelid",
    r"Ida Voss\orcidA{}": "Ida Voss",
    r"Ida Voss\corresponding{}": "Ida Voss",
    r"Ida Voss\,\orcidlink{0000-0002-1825-0097}": "Ida Voss",
    r"Ida \ifmmode \check{S}\else \v{S}\fi{}tika": "Ida Štika",
}


@pytest.mark.parametrize(("written", "name"), NAMES.items())
def test_names(written, name):
    [record], _ = read(entry(f"title = {{Reeds}}, author = {{{written}}}"))
    assert [[author.name.given, author.name.family] for author in record.authors] == [name.split()]


def test_a_note_keeps_its_address_and_an_abstract_its_commands():
    record = read_one(entry(r"title = {Reeds}, note = {\href{https://example.org}{Code}}, abstract = {On \pond.}"))
    assert (record.note.plain, record.abstract.plain) == ("Code (https://example.org)", r"On \pond.")


def test_an_unknown_command_is_left_out_and_doubted():
    [record], [doubt] = read(entry(r"title = {The \pond\mill{} model}"))
    assert record.title.plain == "The model"
    assert (doubt.severity, doubt.kind) == ("doubt", "suspect-value") and r"\pond" in doubt.message


@pytest.mark.parametrize("title", [r"\pond", r"M\oller's pond", r"\Lukasz's pond"])
def test_an_unknown_command_stays_when_text_would_go_with_it(title):
    [record], problems = read(entry(f"title = {{{title}}}"))
    assert record.title.plain == title
    assert {problem.kind for problem in problems} == {"suspect-value"}


def test_a_defined_command_is_no_doubt():
    [record], problems = read(r'@preamble{"\newcommand{\pond}{Mill}"}' + "\n" + entry(r"title = {The \pond{} model}"))
    assert (record.title.plain, list(problems)) == ("The Mill model", [])
