"""Files that a plug-in reads. Their segments have the syntax `plugin:<name>`."""

from collections.abc import Iterator

import msgspec
from msgspec import structs

from bibsite import plugins, problems
from bibsite.model import Record
from bibsite.problems import Problem, Refusal, Unreadable
from bibsite.readers.base import Segment

PREFIX = "plugin:"


def syntax_of(file: str, text: str) -> str:
    """That of the first plug-in that recognises the file, or empty."""
    for name, plugin in plugins.of_kind("readers").items():
        reader = plugin.load()
        try:
            if reader.recognises(file, text):
                return PREFIX + name
        except Exception as fault:
            raise Refusal(f"bibsite: error: {plugin.failure(f'failed to look at {file}', fault)}") from fault
    return ""


def read(segment: Segment) -> Iterator[Record | Problem]:
    name = segment.syntax.removeprefix(PREFIX)
    plugin = plugins.of_kind("readers")[name]
    try:
        for item in plugin.load().read(segment):
            yield _checked(item, name, segment)
    except Unreadable:
        raise
    except Exception as fault:
        import traceback

        message = plugin.failure("failed here, so one or more records are left out", fault)
        trace = "".join(traceback.format_exception(fault))
        yield structs.replace(problems.error("plug-in", segment.place(), message), trace=trace)


def _checked(item: object, name: str, segment: Segment) -> Record | Problem:
    """A value of the wrong type is caught here, where it can be put down to the plug-in."""
    if isinstance(item, Problem):
        problem = msgspec.msgpack.decode(msgspec.msgpack.encode(item), type=Problem)
        return structs.replace(problem, place=problem.place or segment.place())
    if isinstance(item, Record):
        return msgspec.msgpack.decode(msgspec.msgpack.encode(structs.replace(item, format=name)), type=Record)
    raise TypeError(f"it gave a {type(item).__name__}, not a Record or a Problem")
