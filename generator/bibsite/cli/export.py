"""`bibsite export`."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from bibsite import build, config, problems, saving
from bibsite.cite import bibtex, styles
from bibsite.cli import terminal
from bibsite.commands import export
from bibsite.commands.export.filters import Filters, Months, Years, undecided
from bibsite.model import Work
from bibsite.problems import Problem, Refusal
from bibsite.readers import files as record_files
from bibsite.render import themes

# The options that only some formats can honour.
_FORMATS_OF = {
    "style": export.REPORTS,
    "all_versions": export.REPORTS,
    "title": export.LIST_FORMATS,
    "fragment": export.LIST_FORMATS,
    "number": export.LIST_FORMATS,
    "marks": export.LIST_FORMATS,
    "separator": ("csv",),
    "every_key": ("bibtex",),
}
_MONTH = "(?:([1-9][0-9]{3})-(1[0-2]|0?[1-9])(?![0-9]))"


def _years(context: click.Context, option: click.Parameter, values: tuple[str, ...]) -> tuple[Years, ...]:
    ranges = []
    for written in (part.strip() for value in values for part in value.split(",")):
        found = re.fullmatch(r"([1-9][0-9]{2,3})?(?:(-|–|\.\.|:)([1-9][0-9]{2,3})?)?", written)
        if not found or not (found[1] or found[3]) or (found[1] and found[3] and int(found[1]) > int(found[3])):
            raise click.BadParameter(f"{written!r} is no year or range; write 2024, 2020-2024, 2020- or -2019")
        first, last = (int(year) if year else None for year in (found[1], found[3]))
        ranges.append(Years(first, last if found[2] else first))
    return tuple(ranges)


def _months(context: click.Context, option: click.Parameter, values: tuple[str, ...]) -> tuple[Months, ...]:
    ranges = []
    for written in (part.strip() for value in values for part in value.split(",")):
        match = re.fullmatch(rf"{_MONTH}?(\s*(?:-|–|\.\.|:|/)\s*{_MONTH}?)?", written)
        first, last = ((int(match[n]), int(match[n + 1])) if match and match[n] else None for n in (1, 4))
        if not match or not (first or last) or (first and last and first > last):
            advice = "write 2024-03, 2023-07..2024-06, 2023-07.. or ..2024-06"
            raise click.BadParameter(f"{written!r} is no month or range of months; {advice}")
        ranges.append(Months(first, last if match[3] else first))
    return tuple(ranges)


@click.command("export", short_help="Print or save the merged works, as data or as a report.")
@click.argument("records", required=False)
@click.option("--format", "form", type=click.Choice(export.format_names()), required=True, help="What to write.")
@click.option("-o", "--output", metavar="FILE", help="Save to FILE instead of printing.")
@click.option("--person", "people", metavar="NAME", multiple=True, help="Only works by this name, ORCID iD or slug.")
@click.option("--group", "groups", metavar="NAME", multiple=True, help="Only works of this unit, grant or other group.")
@click.option(
    "--year", "--years", "years", metavar="YEARS", multiple=True, callback=_years, help="2024, 2020-2024 or 2020-."
)
@click.option(
    "--reporting-year",
    "reporting_years",
    metavar="YEARS",
    multiple=True,
    callback=_years,
    help="Like --year, by the year in which a work is reported, if its record gives one.",
)
@click.option("--months", metavar="MONTHS", multiple=True, callback=_months, help="2023-07..2024-06, as a fiscal year.")
@click.option("--selected", is_flag=True, help="Only the works that you marked as selected.")
@click.option("--type", "types", metavar="TYPE", multiple=True, help="Such as article, preprint, thesis or poster.")
@click.option("--keyword", "keywords", metavar="WORD", multiple=True, help="Only works with this keyword.")
@click.option("--open-access/--no-open-access", default=None, help="Only open-access works, or only the others.")
@click.option("--per-group", metavar="FOLDER", help="Write a file for each group, and one of the works in none.")
@click.option("--grouping", metavar="NAME", help="With --per-group: only units, grants or one grouping of yours.")
@click.option("--style", metavar="STYLE", help=f"{', '.join(styles.LABELS)} or a .csl file.  [default: the site's]")
@click.option("--sort", type=click.Choice(["date", "author", "title"]), default="date", help="Newest first, or A to Z.")
@click.option("--number", type=click.Choice(["up", "down"]), help="Number a list, whatever its style.")
@click.option("--marks", is_flag=True, help="In a list, show authors' marks, such as * for an equal contribution.")
@click.option("--title", help="The heading of a list.")
@click.option("--fragment", is_flag=True, help="Only a list's sections, to include in another document.")
@click.option("--all-versions", is_flag=True, help="In a report, keep preprints beside their published versions.")
@click.option("--separator", type=click.Choice([",", ";"]), help="For CSV; ';' suits Excel in much of Europe.")
@click.option("--every-key", is_flag=True, help="For BibTeX: repeat a merged work under each of its old keys.")
@click.option("--no-cache", is_flag=True, help="Read every file afresh.")
def command(
    records: str | None,
    form: str,
    output: str | None,
    per_group: str | None,
    grouping: str | None,
    no_cache: bool,
    **options: Any,
) -> None:
    """Print or save the merged works: as data (csl-json, bibtex, ris), as a formatted list (text, markdown, html,
    latex, docx) or as a table (csv). A filter that is repeated takes any of its values.

    \b
    Examples:
      bibsite export --format bibtex -o papers.bib
      bibsite export --format latex --style ieee --person "Ida Voss" -o cv.tex
      bibsite export --format html --reporting-year 2024 --per-group reports
    """
    if output and per_group:
        raise click.UsageError("--per-group names its own files; leave out --output")
    if grouping and not per_group:
        raise click.UsageError("--grouping needs --per-group FOLDER")
    if form == "docx" and not (output or per_group):
        raise click.UsageError("a Word document cannot be printed; name its file, as in -o report.docx")
    settings = config.load(records=records)
    request = _request(form, options, settings)
    found: list[Problem] = []
    try:
        with terminal.progress() as progress:
            library = build.read(settings, build.Options(cache=not no_cache, progress=progress), found.append)
            bibliography = build.collate(library, settings, found.append)
    finally:
        terminal.show((problem for problem in found if problem.severity != "doubt"), settings.records)
    if per_group:
        files = export.per_group(bibliography, settings, request, terminal.typed(grouping or ""))
        paths = [Path(per_group, file.name) for file in files]
        _save(dict(zip(paths, files, strict=True)), settings)
        for path, file in zip(paths, files, strict=True):
            terminal.result(f"{path.as_posix()}: {terminal.count(len(file.works), 'work')}\n")
    else:
        files = [file := export.whole(bibliography, settings, request)]
        if output and output != "-":
            _save({Path(output): file}, settings)
        else:
            terminal.result(file.content)
        _remark(file, request)
    terminal.show(map(_no_month, undecided(bibliography, request.filters)), settings.records)
    if form == "bibtex":
        terminal.show(_crowded(files), settings.records)
    raise SystemExit(int(any(problem.severity == "error" for problem in found)))


def _request(form: str, options: dict[str, Any], settings: config.Config) -> export.Request:
    options["title"] = terminal.typed(options["title"] or "")
    options |= {name: tuple(map(terminal.typed, options[name])) for name in ("people", "groups", "types", "keywords")}
    given = {name: options[name] for name in _FORMATS_OF if options[name]}
    for name in given:
        if form not in _FORMATS_OF[name]:
            raise click.UsageError(f"--{name.replace('_', '-')} is for --format {', '.join(_FORMATS_OF[name])}")
    if form in export.REPORTS:
        given["style"] = styles.load(given["style"]) if "style" in given else themes.style_of(settings)
    filters = Filters(**{name: options[name] for name in Filters.__struct_fields__})
    return export.Request(format=form, filters=filters, sort=options["sort"], **given)


def _save(files: dict[Path, export.File], settings: config.Config) -> None:
    """An export holds less than its records, and nothing of those that could not be read, so it replaces none."""
    records = settings.path(settings.records)
    folder = record_files.folder_of(records)
    sources = {(folder / name).resolve() for name in record_files.discover(records, lambda problem: None)}
    for path in files:
        if path.resolve() in sources:
            raise Refusal(f"{path.as_posix()}:1: error: records are read from this file; save the export elsewhere")
    for path, file in files.items():
        saving.save(path, file.content)


def _crowded(files: list[export.File]) -> Iterator[Problem]:
    for work in {work.slug: work for file in files for work in file.works}.values():
        if names := bibtex.left_out(work):
            listed = ", ".join(names[:5]) + (", …" if len(names) > 5 else "")
            yield problems.warning(
                "too-many-fields",
                work.sources[0].place,
                f"the export of {work.key} lacks {terminal.count(len(names), 'field')} ({listed}), since Biber reads "
                f"little more than {bibtex.MOST_FIELDS}; delete some, or use --format csl-json, which keeps them all",
            )


def _no_month(work: Work) -> Problem:
    message = f"{work.key} ({work.year}) is left out, since --months covers only part of that year; give it a month"
    return problems.warning("no-month", work.sources[0].place, message)


def _remark(file: export.File, request: export.Request) -> None:
    if not file.works and request.filters != Filters():
        terminal.say("bibsite: no work passes these filters")
    cited = (s.format == "bibtex" and s.key not in ("", work.key) for work in file.works for s in work.sources)
    if request.format == "bibtex" and not request.every_key and any(cited):
        terminal.say("bibsite: some works had other keys, which at most Biber will find; --every-key keeps them all")
