"""The errors that end a command with a plain message."""


class UsageError(Exception):
    """The command or its configuration is wrong. The message says how to mend it."""

    status = 2


class ConfigError(UsageError):
    """The configuration, or a schema or baseline that it names, is wrong."""

    read: tuple[str, ...] = ()  # the configuration, and the files that it had opened
