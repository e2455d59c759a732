"""What the tests share: folders of records, and the command run on them."""

import json
import os
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from bibsite import readers
from bibsite.model import Record
from bibsite.problems import Problem

REPOSITORY = Path(__file__).parents[1]


def as_bytes(content):
    return content if isinstance(content, bytes) else textwrap.dedent(content).removeprefix("\n").encode()


def write(folder, files):
    """Write {relative path: text or bytes}. Text is dedented."""
    for name, content in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(as_bytes(content))


def read(content, name="saved.txt"):
    """The records and the problems of one file."""
    items = readers.read_bytes(name, as_bytes(content))
    return [i for i in items if isinstance(i, Record)], [i for i in items if isinstance(i, Problem)]


def read_one(content, name="saved.txt"):
    """The one record of a file that has no problems."""
    records, problems = read(content, name)
    assert problems == []
    (record,) = records
    return record


def bibsite(folder, *arguments, env=None, **options):
    """Run the real command in `folder`."""
    environment = {key: value for key, value in os.environ.items() if not key.startswith("GITHUB_")} | (env or {})
    command = [sys.executable, "-m", "bibsite", *map(str, arguments)]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, encoding="utf-8", **options)
    assert "Traceback" not in done.stderr, done.stderr
    return done


def exported(folder, *arguments):
    """The works of `folder`, as CSL items."""
    return json.loads(bibsite(folder, "export", "--format", "csl-json", "--no-cache", *arguments).stdout)


def files_of(folder):
    """{relative path: bytes} for all that a folder holds."""
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def tool(name, *other_names):
    """The path of a program that a test needs. CI installs them all, so there a missing one is a failure."""
    path = next(filter(None, map(shutil.which, (name, *other_names))), None)
    if not path:
        (pytest.fail if os.environ.get("BIBSITE_REQUIRE_TOOLS") else pytest.skip)(f"{name} is not on PATH")
    return path
