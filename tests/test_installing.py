"""What lets bibsite install and start on every Python, and on a runner."""

import ast
import importlib
import pkgutil
import tomllib
import typing

import msgspec
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import bibsite
from bibsite.commands.init import pin
from support import REPOSITORY

PROJECT = tomllib.loads((REPOSITORY / "pyproject.toml").read_text(encoding="utf-8"))
NEEDED = [
    Requirement(line)
    for line in (
        *PROJECT["project"]["dependencies"],
        *PROJECT["project"]["optional-dependencies"]["csl"],
        *PROJECT["build-system"]["requires"],
    )
]


def test_every_library_is_pinned_within_its_bounds():
    lines = (REPOSITORY / "generator/bibsite/commands/init/starter/constraints.txt").read_text().splitlines()
    pins = dict(line.partition(" ;")[0].split("==") for line in lines)
    unpinned = [
        str(library)
        for library in NEEDED
        if not (version := pins.get(canonicalize_name(library.name))) or version not in library.specifier
    ]
    assert unpinned == [], "run `make pins`"


def test_every_library_has_a_lower_bound():
    assert [str(library) for library in NEEDED if ">=" not in str(library.specifier)] == []


def test_the_checks_run_on_the_oldest_python_and_on_the_runners():
    oldest = PROJECT["project"]["requires-python"].removeprefix(">=")
    assert f"oldest={oldest} newest={pin.PYTHON}\n" in (REPOSITORY / ".ci/run").read_text()


def test_the_annotations_of_every_struct_resolve():
    names = [module.name for module in pkgutil.walk_packages(bibsite.__path__, "bibsite.")]
    modules = [importlib.import_module(name) for name in names if not name.endswith("__main__")]
    structs = [
        value
        for module in modules
        for value in vars(module).values()
        if isinstance(value, type) and issubclass(value, msgspec.Struct) and value.__module__ == module.__name__
    ]
    assert len(structs) > 20
    for struct in structs:
        assert set(struct.__struct_fields__) <= set(typing.get_type_hints(struct)), struct


def hidden_names(source):
    """From Python 3.14 annotations are read late, when a name means the class's own field or method if it has one."""
    for body in (node.body for node in ast.walk(ast.parse(source)) if isinstance(node, ast.ClassDef)):
        fields = [node for node in body if isinstance(node, ast.AnnAssign)]
        bound = {ast.unparse(field.target) for field in fields}
        bound |= {node.name for node in body if isinstance(node, ast.FunctionDef)}
        used = {node.id for field in fields for node in ast.walk(field.annotation) if isinstance(node, ast.Name)}
        yield from sorted(bound & used)


def test_no_field_hides_a_name_that_an_annotation_needs():
    assert list(hidden_names("class Theme:\n    words: words.Words\n    title: str")) == ["words"]
    sources = (REPOSITORY / "generator").rglob("*.py")
    assert [(path.name, name) for path in sources for name in hidden_names(path.read_bytes())] == []
