"""The manual and `--help` against the commands themselves."""

import re
import shlex
import subprocess
import sys

import click
import pytest
from msgspec import structs

from bibsite import config
from bibsite.cli import COMMANDS, main
from support import REPOSITORY, write

PAGE = (REPOSITORY / "docs/commands.md").read_text(encoding="utf-8")
SECTIONS = {section.split()[0].strip("`"): section for section in PAGE.split("\n## `bibsite ")[1:]}
GUIDES = [REPOSITORY / f"docs/{name}.md" for name in ("getting-started", "publishing", "sync", "moving", "commands")]


def command_of(name):
    return main.get_command(click.Context(main), name)


def parse(line):
    """Raises when the command would not take these arguments. Nothing is run."""
    _, name, *arguments = shlex.split(re.split(" [<>|] ", line)[0], comments=True)
    command_of(name).make_context(name, arguments)
    return name


def test_every_command_has_a_section():
    assert tuple(SECTIONS) == COMMANDS


@pytest.mark.parametrize("name", COMMANDS)
def test_a_section_lists_the_commands_flags_and_no_others(name):
    options = [parameter for parameter in command_of(name).params if isinstance(parameter, click.Option)]
    rows = re.findall(r"(?m)^\| (`-.*?) \| (.*)", SECTIONS[name])
    listed = {frozenset(re.findall(r"`(-[\w-]+)", flags)): meaning for flags, meaning in rows}
    assert set(listed) == {frozenset((*option.opts, *option.secondary_opts)) for option in options}
    for option in options:
        meaning = listed[frozenset((*option.opts, *option.secondary_opts))]
        assert [choice for choice in getattr(option.type, "choices", ()) if f"`{choice}`" not in meaning] == []


@pytest.mark.parametrize("name", COMMANDS)
def test_help_gives_examples_that_the_command_takes(name):
    command = command_of(name)
    examples = re.findall(r"(?m)^ +(bibsite .*)", command.get_help(click.Context(command)).partition("Example")[2])
    assert {parse(example) for example in examples} == {name}


def test_help_loads_no_network_library():
    script = "import sys, bibsite.cli as c; c.main(['--help'], standalone_mode=False); print('httpx' in sys.modules)"
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert all(name in printed for name in COMMANDS) and printed.endswith("False\n")


def test_the_guides_commands_and_settings_are_real(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = "\n".join(path.read_text(encoding="utf-8") for path in GUIDES)
    shell = "".join(re.findall(r"(?s)```sh\n(.*?)```", text))
    assert {parse(line) for line in re.findall(r"(?m)^bibsite .*", shell)} > {"init", "build"}
    for block in re.findall(r"(?s)```toml\n(.*?)```", text):
        write(tmp_path, {"bibsite.toml": block})
        assert structs.replace(config.load(), origin=config.Origin()) != config.Config()


def test_a_plain_build_imports_no_code_of_features_that_it_does_not_use(tmp_path):
    write(tmp_path, {"records/a.bib": "@book{a,\n  title = {Reeds},\n  author = {Voss, Ida}\n}\n"})
    command = [sys.executable, "-X", "importtime", "-m", "bibsite", "build"]
    timings = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", check=True).stderr
    imported = {line.rpartition("|")[2].strip().removeprefix("bibsite.") for line in timings.splitlines()}
    assert "merge.identity" in imported
    unused = "commands harvest groups.listed merge.review people.suspects readers.archives readers.unknown scanners.xml"
    assert imported.isdisjoint(unused.split())
