"""A folder of records, merged in this process."""

from bibsite import merge
from support import read

REEDS = {"author": "Voss, Ida and Brandt, Otis", "title": "Reeds of the far northern ponds", "year": 2020}


def entry(key, type="article", /, **changes):
    """A BibTeX entry for the paper on reeds. A field that is None is left out."""
    fields = ", ".join(f"{name} = {{{value}}}" for name, value in (REEDS | changes).items() if value is not None)
    return f"@{type}{{{key}, {fields}}}"


def note(*lines, body=""):
    return "\n".join(("---", *lines, "---", body))


def records_of(*files):
    """Each text is a file of its own, named by its position: 0.bib, 1.md."""
    found = []
    for number, text in enumerate(files):
        suffix = {"-": "md", "@": "bib", "T": "ris"}.get(text[0], "json")
        records, problems = read(text, f"{number}.{suffix}")
        assert [problem for problem in problems if problem.severity == "error" or suffix == "md"] == []
        found += records
    return found


def merged(*files):
    """The works and the warnings."""
    warnings = []
    return merge.into_works(records_of(*files), warnings.append), warnings


def works(*files):
    found, warnings = merged(*files)
    assert warnings == []
    return found


def work(*files):
    (found,) = works(*files)
    return found


def grouped(found):
    """The works as their records' keys: "a b | c"."""
    return " | ".join(sorted(" ".join(sorted(s.key for s in work.sources if s.key)) for work in found))


def by_key(found):
    return {source.key: work for work in found for source in work.sources}
