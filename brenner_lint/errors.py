"""The error that ends a run with exit status 2."""


class UsageError(Exception):
    """The command or its configuration is wrong. The message says how to mend it."""


class ConfigError(UsageError):
    """The configuration, or a schema or baseline that it names, is wrong."""
