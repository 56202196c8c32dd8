"""Reading a number that a person typed as an option's value."""

from argparse import ArgumentTypeError


def number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise ArgumentTypeError(
            f"“{text}” is not a number. Write it without commas, such as 5000 or 28.50"
        ) from None
