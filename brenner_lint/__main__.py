"""The `brenner-lint` command."""

import gc
import io
import os
import signal
import sys

from brenner_lint.commands.terminal import complain
from brenner_lint.errors import UsageError


def _command(arguments: list[str]) -> int:
    if arguments[:2] == ["hook", "run"]:
        from brenner_lint.incremental.idle import is_idle

        if is_idle(arguments[2:]):
            return 0
        if not any(argument.startswith("-") for argument in arguments):
            import sqlite3  # noqa: F401  # before any library that would keep it from loading

            from brenner_lint.commands.checking import run_hook

            return run_hook(arguments[2:])
    import click

    from brenner_lint.commands.cli import cli

    try:
        return (
            cli.main(prog_name="brenner-lint", standalone_mode=False, windows_expand_args=False)
            or 0
        )
    except click.ClickException as error:
        error.show()
        return 2
    except click.Abort:
        raise KeyboardInterrupt from None


def _run() -> int:
    try:
        return _command(sys.argv[1:])
    except UsageError as error:
        complain(str(error))
        return error.status
    except BrokenPipeError:
        raise
    except OSError as error:
        complain(f"{error.filename or 'input or output failed'}: {error.strerror or error}")
    except Exception as error:
        if os.environ.get("BRENNER_LINT_DEBUG"):
            raise
        complain(f"internal fault ({error!r}); set BRENNER_LINT_DEBUG=1 to see where")
    return 2


def main() -> None:
    # Parsing makes many small objects and few cycles, so the collector can run far less often.
    gc.set_threshold(400_000, 20, 20)
    # pyarrow loads any numpy that is installed, which would start a thread for each core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        status = _run()
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 141
    gc.freeze()  # spares the last collection, which would only slow the exit
    sys.exit(status)


if __name__ == "__main__":
    main()
