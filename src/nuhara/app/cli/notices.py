"""What a command has to say about files that it read, short of an error."""

import sys

_SHOWN = 12


class Notices:
    """Prints the first few once the work has succeeded, so that a failure has one message."""

    def __init__(self) -> None:
        self.all: list[str] = []

    def add(self, message: str) -> None:
        self.all.append(message)

    def __enter__(self) -> "Notices":
        return self

    def __exit__(self, failure: object, *details: object) -> None:
        if failure is None:
            for message in self.all[:_SHOWN]:
                print(f"Note: {message}", file=sys.stderr)
            if len(self.all) > _SHOWN:
                print(f"--json lists {len(self.all) - _SHOWN:,} more notes.", file=sys.stderr)
