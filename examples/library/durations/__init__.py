"""Read durations such as "1h30m"."""

import re

__all__ = ["seconds"]

_UNITS = {"h": 3600, "m": 60, "s": 1}
_PART = re.compile(rf"([0-9]+)([{''.join(_UNITS)}])")


def seconds(text: str) -> int:
    """Return the length of a duration. Raise ValueError if the text is not one."""
    if not text or _PART.sub("", text):
        raise ValueError(f"{text!r} is not a duration such as '1h30m'")
    return sum(int(count) * _UNITS[unit] for count, unit in _PART.findall(text))
