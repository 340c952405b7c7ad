"""The `w2v-studio` program."""

import io
import os
import sys
from difflib import get_close_matches

# Importing a module of commands joins them to the app.
from w2v_studio.cli import commands, documents, groups, handover, items, maps, projects, quality, scales  # noqa: F401
from w2v_studio.cli.app import app
from w2v_studio.cli.output import tell
from w2v_studio.runtime.errors import StudioError


def main(arguments: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Windows would write a pipe in its legacy code page
    try:
        app(_with_command(sys.argv[1:] if arguments is None else arguments), prog_name="w2v-studio")
    except StudioError as error:
        tell(f"w2v-studio: {error}")
        sys.exit(1)
    except MemoryError:
        tell("w2v-studio: out of memory. Close other programs, or use less text or a higher minimum count.")
        sys.exit(1)
    except Exception as error:
        from w2v_studio.runtime.log import log_error, log_path, summary

        log_error(error)
        tell(f"w2v-studio: {summary(error)} The details are in {log_path()}")
        sys.exit(1)


def _with_command(arguments: list[str]) -> list[str]:
    """Put `open` before arguments that have no command, or a path in its place."""
    names = [
        command.name or command.callback.__name__.replace("_", "-")
        for command in app.registered_commands
        if command.callback
    ]
    if arguments and (arguments[0] in names or arguments[0].startswith("-")):
        return arguments
    if arguments and not os.path.exists(arguments[0]):
        guess = "".join(f" Did you mean {name}?" for name in get_close_matches(arguments[0], names, 1))
        raise StudioError(f"There is no command, file or folder named {arguments[0]!r}.{guess}")
    return ["open", *arguments]
