"""ISO 8601 timestamps."""

from datetime import datetime

_LEAP_YEAR = "(?:[0-9]{2}(?:0[48]|[2468][048]|[13579][26])|(?:[02468][048]|[13579][26])00)"
_DAY = (
    "(?:(?:0[1-9]|1[0-2])-(?:0[1-9]|1[0-9]|2[0-8])|(?:0[13-9]|1[0-2])-(?:29|30)"
    "|(?:0[13578]|1[02])-31)"
)
_TIME = "(?:[01][0-9]|2[0-3])(?::[0-5][0-9](?::(?:[0-5][0-9]|60)(?:[.,][0-9]+)?)?)?"
_ZONE = "(?:[Zz]|[+-](?:[01][0-9]|2[0-3])(?::?[0-5][0-9])?)"

# One pattern that knows the calendar, so that Python, JSON Schema and Arrow all agree.
DATE = f"(?:[0-9]{{4}}-{_DAY}|{_LEAP_YEAR}-02-29)"
TIMESTAMP = f"^{DATE}(?:[Tt ]{_TIME}{_ZONE}?)?$"


def parse(timestamp: str) -> datetime | None:
    try:
        return datetime.fromisoformat(timestamp.upper())
    except ValueError:
        return None
