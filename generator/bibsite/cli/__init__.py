"""Arguments in, messages and an exit code out."""

import gc
import os
import sys
from importlib import import_module

import click

from bibsite import __version__
from bibsite.cli import terminal
from bibsite.problems import Refusal

# Each is the `command` of the module of that name, imported on first use.
COMMANDS = ("init", "build", "serve", "check", "export", "add", "sync", "import")
_MODULES = {"import": "importing"}  # where the name is a word of Python's


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"{__name__}.{_MODULES.get(cmd_name, cmd_name)}").command
        return command

    def invoke(self, ctx: click.Context) -> object:
        gc.set_threshold(100_000)  # a build makes millions of values and next to no cycles
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            terminal.refuse(refusal.lines)
            ctx.exit(2)
        except KeyboardInterrupt:
            terminal.say("bibsite: interrupted")
            ctx.exit(130)
        except BrokenPipeError:  # as in `bibsite export | head`
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(0)
        except OSError as fault:
            terminal.say(f"{fault.filename or 'bibsite'}: error: {fault.strerror or fault}")
            ctx.exit(2)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="bibsite")
def main() -> None:
    """Turn a folder of bibliographic records into a website.

    \b
    Example:
      bibsite init my-lab && cd my-lab && bibsite serve
    """
