"""The range check of BASIC's arguments."""


def checked(subject: str, value: float, low: int, high: int) -> int:
    """Round an argument as BASIC does, and raise `ValueError` where that says "Illegal function call"."""
    if not (low - 1 < value < high + 1 and low <= round(value) <= high):
        raise ValueError(f"{subject} must be from {low} to {high}, not {value}")
    return round(value)
