"""Changing a text's author, date, source edition and licence."""

from collections.abc import Iterable, Mapping

from nuhara.corpus.document import Metadata
from nuhara.corpus.editor import Editor
from nuhara.corpus.records import Changed
from nuhara.corpus.store.journal import Gesture
from nuhara.corpus.store.tables.editing import metadata_edits
from nuhara.corpus.store.text_metadata import load_metadata


def edit_metadata(editor: Editor, text_ids: Iterable[int], values: Mapping[str, str]) -> Changed:
    """Give those fields of `Metadata` to each of the texts, as one step."""
    with editor.gesture("Edit text details") as gesture:
        for text_id in text_ids:
            _put(gesture, text_id, values)
    return gesture.changed


def adopt_metadata(gesture: Gesture, text_id: int, given: Metadata, former: Metadata) -> None:
    """Take a file's values where the text has none, or still has those of its `former` file."""
    if any(given):
        own = load_metadata(gesture.db, text_id)
        fields = zip(Metadata._fields, given, own, former, strict=True)
        taken = {name: new for name, new, now, was in fields if new and now in ("", was)}
        _put(gesture, text_id, taken)


def _put(gesture: Gesture, text_id: int, values: Mapping[str, str]) -> None:
    """A row for each field, so that colleagues who edit different ones do not conflict."""
    own = load_metadata(gesture.db, text_id)._asdict()
    tidy = {name: " ".join(value.replace("\0", "").split()) for name, value in values.items()}
    rows = ({"text_id": text_id, "field": name, "value": value} for name, value in tidy.items())
    gesture.put(metadata_edits, [row for row in rows if row["value"] != own[str(row["field"])]])
