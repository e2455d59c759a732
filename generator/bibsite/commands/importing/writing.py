"""The one writer of `import`. It only ever creates files, so a second run changes nothing."""

import os
from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from typing import Literal, NamedTuple

from bibsite import saving
from bibsite.commands.importing.plan import File
from bibsite.config import Config
from bibsite.problems import Refusal


class Step(NamedTuple):
    file: File
    path: Path  # from the project's folder
    state: Literal["new", "same", "differs"]  # from what is there


def steps(files: Sequence[File], sources: Sequence[Path], config: Config) -> list[Step]:
    """What writing would do to each file. Of two files of one name, the first is written."""
    if config.path(config.records).is_file():
        raise Refusal(f"{config.records}: error: imported records need a folder; move this file into one")
    folders = {source.resolve(): source for source in sources if source.is_dir()}
    firsts: dict[Path, File] = {}
    planned = []
    for file in files:
        name = PurePosixPath(file.name)
        if name.is_absolute() or ".." in name.parts:
            raise Refusal(f"{file.name}: error: this would lie outside the project, so nothing was imported")
        path = Path(config.records, name) if file.in_records else Path(name)
        target = config.path(str(path))
        if os.path.lexists(target):
            planned.append(Step(file, path, "same" if target.is_file() and _holds(file, target) else "differs"))
        elif path in firsts:
            planned.append(Step(file, path, "same" if _holds(file, firsts[path].content) else "differs"))
        else:
            _check_outside(target, folders)
            firsts[path] = file
            planned.append(Step(file, path, "new"))
    return planned


def write(planned: Sequence[Step], config: Config) -> None:
    for step in planned:
        target = config.path(str(step.path))
        # Where the disk ignores case, an earlier step may have taken the name.
        if step.state == "new" and not os.path.lexists(target):
            saving.save(target, _bytes(step.file.content))


def _check_outside(target: Path, folders: dict[Path, Path]) -> None:
    for parent in target.resolve().parents:
        if parent in folders:
            raise Refusal(
                f"{folders[parent]}: error: importing would add files to this folder, which it must leave as it is;"
                " run the command in a new folder beside it"
            )


def _holds(file: File, content: bytes | Path) -> bool:
    return _bytes(file.content) == _bytes(content)


def _bytes(content: bytes | Path) -> bytes:
    return content.read_bytes() if isinstance(content, Path) else content
