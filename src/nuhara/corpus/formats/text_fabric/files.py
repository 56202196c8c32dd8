"""The files of a Text-Fabric dataset: one for each feature, with a value for each node."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import BinaryIO, NamedTuple

from nuhara.corpus.document import CACHED_ANALYSES
from nuhara.corpus.formats.limits import FABRIC_NODES
from nuhara.corpus.formats.text_files import open_text
from nuhara.errors import NuharaError

_ESCAPED = re.compile(r"\\[\\tn]")
_MEANINGS = {"\\\\": "\\", "\\t": "\t", "\\n": "\n"}


class Dataset:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def has(self, name: str) -> bool:
        return (self.folder / f"{name}.tf").is_file()

    def metadata(self, name: str) -> dict[str, str]:
        pairs = (line[1:].partition("=") for line in self._read(name)[0])
        return {
            key.strip(): value if key.startswith("fmt:") else value.strip()
            for key, _, value in pairs
        }

    def feature(self, name: str) -> dict[int, str]:
        """Each node that has a value, and the value."""
        return dict(self._values(name))

    def nodes(self, kind: str) -> list[int]:
        return [node for node, each in self._kinds.items() if each == kind]

    def slot_nodes(self) -> list[int]:
        return self.nodes(self._kinds[1])

    def names(self) -> list[str]:
        """Of its features."""
        return sorted(path.stem for path in self.folder.glob("[!.]*.tf"))

    def slots(self) -> dict[int, list[int]]:
        """The slots that each larger node covers."""
        values = self._values("oslots")
        return {node: self._numbers("oslots", value) for node, value in values if value}

    @cached_property
    def _kinds(self) -> dict[int, str]:
        return self.feature("otype")

    def _read(self, name: str) -> tuple[list[str], str]:
        path = self.folder / f"{name}.tf"
        with open_text(path) as file:
            head, _, body = file.read().partition("\n\n")
        if not head.startswith("@"):
            raise self._damaged(name, "it does not begin with @node, @edge or @config")
        return head.split("\n"), body

    def _values(self, name: str) -> Iterable[tuple[int, str]]:
        body = self._read(name)[1]
        lines = body.removesuffix("\n").split("\n") if body else []
        if "\t" in body or "\\" in body:
            return self._numbered(name, lines)
        return enumerate(lines, 1)

    def _numbered(self, name: str, lines: list[str]) -> Iterator[tuple[int, str]]:
        node = 0
        for line in lines:
            numbers, tab, value = line.rpartition("\t")
            if "\\" in value:
                value = _ESCAPED.sub(lambda match: _MEANINGS[match[0]], value)
            for node in self._numbers(name, numbers) if tab else [node + 1]:  # noqa: B020
                yield node, value

    def _numbers(self, name: str, ranges: str) -> list[int]:
        numbers: list[int] = []
        for each in ranges.split(","):
            first, _, last = each.partition("-")
            last = last or first
            if not (first.isdecimal() and last.isdecimal() and len(each) < 20):
                raise self._damaged(name, f"{each[:30]!r} is not a node or a range of nodes")
            if int(last) + len(numbers) > FABRIC_NODES:
                raise self._damaged(name, f"it goes past the limit of {FABRIC_NODES:,} nodes")
            numbers += range(int(first), int(last) + 1)
        return numbers

    def _damaged(self, name: str, cause: str) -> NuharaError:
        return NuharaError(f"{self.folder / name}.tf cannot be read: {cause}. Get a fresh copy.")


class Values(NamedTuple):
    """Some nodes' values, as lines into which the nodes' final numbers can be put."""

    first: int
    last: int
    after_gaps: list[int]
    lines: bytes
    """Has `%d` for each of `after_gaps`. Any other node follows from the line before."""

    @classmethod
    def of(cls, values: Mapping[int, str]) -> "Values":
        """There is at least one, and they are in the order of their nodes."""
        nodes, lines = list(values), list(map(_line, values.values()))
        gaps = [
            at for at, (node, following) in enumerate(pairwise(nodes), 1) if following > node + 1
        ]
        for at in gaps:
            lines[at] = b"%d\t" + lines[at]
        return cls(nodes[0], nodes[-1], [nodes[at] for at in gaps], b"".join(lines))


class FeatureFile:
    """Takes a feature's values in the order of their nodes. `kind` is node, edge or config."""

    def __init__(self, file: BinaryIO, kind: str, metadata: Mapping[str, str]) -> None:
        self._write, self._expected = file.write, 1
        lines = [f"@{kind}", *(f"@{key}={value}" for key, value in metadata.items()), "", ""]
        file.write("\n".join(lines).encode())

    def add(self, values: Values, offset: int) -> None:
        """`offset` is added to their nodes."""
        if values.first + offset != self._expected:
            self._write(b"%d\t" % (values.first + offset))
        self._write(values.lines % tuple([node + offset for node in values.after_gaps]))
        self._expected = values.last + offset + 1


@lru_cache(maxsize=CACHED_ANALYSES)
def _line(value: str) -> bytes:
    escaped = value.replace("\\", "\\\\").replace("\t", "\\t").replace("\n", "\\n")
    return f"{escaped.replace('%', '%%')}\n".encode()
