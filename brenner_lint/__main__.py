"""The `brenner-lint` command."""

import gc
import io
import os
import signal
import sys


def _run() -> int:
    if sys.argv[1:3] == ["hook", "run"]:
        from brenner_lint.incremental.idle import is_idle

        if is_idle(sys.argv[3:]):
            return 0

    import click

    from brenner_lint.commands import cli
    from brenner_lint.commands.terminal import complain
    from brenner_lint.errors import UsageError

    try:
        status = cli.main(
            prog_name="brenner-lint", standalone_mode=False, windows_expand_args=False
        )
        return status or 0
    except click.ClickException as error:
        error.show()
    except click.Abort:
        raise KeyboardInterrupt from None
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
