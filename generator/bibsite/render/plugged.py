"""The filters that plug-ins add."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import jinja2

from bibsite import plugins
from bibsite.problems import Refusal


def add_filters(environment: jinja2.Environment) -> None:
    """A name that is taken keeps its meaning, since the built-in templates rely on it."""
    for name, plugin in plugins.of_kind("filters").items():
        environment.filters.setdefault(name, _answerable(plugin))


def _answerable(plugin: plugins.Plugin) -> Callable[..., Any]:
    """The plug-in's function, whose faults name the plug-in."""
    function = plugin.load()

    @wraps(function)  # which keeps the mark of `jinja2.pass_context`
    def call(*arguments: Any, **keywords: Any) -> Any:
        try:
            return function(*arguments, **keywords)
        except jinja2.TemplateError:  # such as an undefined argument, which is the template's fault
            raise
        except Exception as fault:
            raise Refusal(f"bibsite: error: {plugin.failure('failed in a template', fault)}") from fault

    return call
