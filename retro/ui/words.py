"""Numbers of things, in English."""


def plural(noun: str) -> str:
    return noun[:-1] + "ies" if noun.endswith("y") else noun + ("es" if noun.endswith("ch") else "s")


def counted(number: int, noun: str) -> str:
    return f"{number} {noun if number == 1 else plural(noun)}"
