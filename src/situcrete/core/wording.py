"""Counts and lists as messages and reports word them."""

from collections.abc import Collection, Iterable

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def counted(count: int, noun: str) -> str:
    """For example, "two more cores"."""
    number = _NUMBERS[count] if count < len(_NUMBERS) else str(count)
    return f"{number} {noun}{'' if count == 1 else 's'}"


def listed(items: Iterable[object], most: int = 8) -> str:
    """Names or numbers, cut short after `most`: "3, 8 and 12 more"."""
    names = [str(item) for item in items]
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")


def folded(name: str) -> str:
    """The same for a name however it is spaced or capitalised."""
    return " ".join(name.casefold().split())


def rows_named(rows: Collection[object]) -> str:
    """For example, "row 3" or "rows 3, 8"."""
    return f"row{'s' if len(rows) > 1 else ''} {listed(rows)}"
