"""Numbers of things, in English."""


def plural(noun: str) -> str:
    """Return the plural of a regular noun."""
    return noun[:-1] + "ies" if noun.endswith("y") else noun + ("es" if noun.endswith("ch") else "s")


def counted(number: int, noun: str) -> str:
    """Return a number with its noun, as in "1 unit" and "2 units"."""
    return f"{number} {noun if number == 1 else plural(noun)}"
