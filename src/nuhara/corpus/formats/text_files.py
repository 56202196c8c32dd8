"""Opening a text file: UTF-8, or what its byte-order mark says."""

import io
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from nuhara.corpus.formats.errors import reading


@contextmanager
def open_text(path: Path) -> Iterator[TextIO]:
    with reading(path), path.open("rb") as file:
        encoding = json.detect_encoding(file.peek(4)[:4])
        with io.TextIOWrapper(file, encoding) as text:
            yield text
