"""What holds for every command: it repeats no secret, and any pipe can carry its output."""

import io
import sys

import click

from bot.settings import TOKEN, may_hold_secret


class CommandLine(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        _tolerate_any_encoding()
        if any(map(may_hold_secret, args)) and not _is_copy_to_url(args):
            # Before click sees it, as its errors and ours quote the arguments.
            raise click.UsageError(
                "An argument looks like a URL or a secret, and only `guildle copy URL` takes one, by itself. "
                f"To run the bot, put GUILDLE_DATABASE and {TOKEN} in .env.",
                ctx,
            )
        return super().parse_args(ctx, args)


def _is_copy_to_url(arguments: list[str]) -> bool:
    match [argument for argument in arguments if argument not in ("--", "--help")]:
        case ["copy", url]:
            return not url.startswith("-")
    return False


def _tolerate_any_encoding() -> None:
    """Escapes what a stream cannot carry. A pipe on Windows has a code page that lacks most characters."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
