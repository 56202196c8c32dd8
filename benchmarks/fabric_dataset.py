"""A project's suggestions as a Text-Fabric dataset, with only the features that a benchmark needs.

It is read with SQL, and not from the search index, so that equal counts say something.
"""

import json
import sys
from collections.abc import Iterable
from contextlib import ExitStack
from itertools import pairwise
from pathlib import Path
from typing import Any, TextIO

from tf.fabric import Fabric

from nuhara.corpus.store.store import Store
from nuhara.corpus.store.texts import list_texts

FIELDS = ("headword", "category", "state", "conjugation")
_WORDS = (
    "SELECT w.position, s.analysis_id FROM words w LEFT JOIN suggestions s ON s.word_id = w.id "
    "WHERE w.text_id = ? ORDER BY w.position"
)


def load(project: Path, folder: Path) -> Any:
    """Text-Fabric's API. The first load writes the dataset, and Text-Fabric compiles it."""
    if not (folder / "otext.tf").exists():
        with Store.open(project) as store:
            _write(store, folder)
    return Fabric(locations=str(folder), silent="deep").load(FIELDS, silent="deep")


def _write(store: Store, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    texts, sentences = [1], []
    with store.read() as db, ExitStack() as stack:
        analyses = db.exec_driver_sql("SELECT id, content FROM analyses")
        values = {None: {}} | {key: json.loads(content) for key, content in analyses}
        files = {name: stack.enter_context(_begin(folder, name)) for name in FIELDS}
        for text in list_texts(db):
            words = db.exec_driver_sql(_WORDS, (text.id,)).all()
            query = "SELECT position FROM sentences WHERE text_id = ?"
            starts = set(db.exec_driver_sql(query, (text.id,)).scalars())
            sentences += [at for at, (place, _) in enumerate(words, texts[-1]) if place in starts]
            texts.append(texts[-1] + len(words))
            for name, file in files.items():
                file.write("".join(values[key].get(name, "") + "\n" for _, key in words))
    slots, spans = texts[-1] - 1, [*_spans(texts), *_spans([*sentences, texts[-1]])]
    last_text = slots + len(texts) - 1
    with _begin(folder, "otype") as file:
        file.write(f"1-{slots}\tword\n{slots + 1}-{last_text}\ttext\n")
        file.write(f"{last_text + 1}-{slots + len(spans)}\tsentence\n")
    with _begin(folder, "oslots", "edge") as file:
        file.write(f"{slots + 1}\t" + "\n".join(spans) + "\n")
    (folder / "otext.tf").write_text("@config\n@fmt:text-orig-full={headword} \n\n", "utf-8")


def _spans(starts: Iterable[int]) -> list[str]:
    return [f"{start}-{stop - 1}" for start, stop in pairwise(starts)]


def _begin(folder: Path, name: str, kind: str = "node") -> TextIO:
    file = (folder / f"{name}.tf").open("w", encoding="utf-8")
    file.write(f"@{kind}\n@valueType=str\n\n")
    return file


if __name__ == "__main__":
    load(*map(Path, sys.argv[1:]))
