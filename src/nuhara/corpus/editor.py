"""One person's changes to a project. One gesture is one transaction and one undo step."""

import getpass
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace

from sqlalchemy import Connection

from nuhara.corpus.events import EventLog
from nuhara.corpus.records import MAIN, Annotation, Changed, Suggestion, WordGloss
from nuhara.corpus.store import undo
from nuhara.corpus.store.annotation_writer import put_annotations, put_suggestions
from nuhara.corpus.store.errors import ServerUnavailableError
from nuhara.corpus.store.gloss_writer import put_glosses
from nuhara.corpus.store.journal import Gesture, GestureKind, changes_in_lots
from nuhara.corpus.store.loading import load_words
from nuhara.corpus.store.outbox import Outbox, PendingWrite
from nuhara.corpus.store.settings import get_setting, set_setting
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.structure_checks import is_faulty
from nuhara.corpus.store.tables.annotation import annotations, commits
from nuhara.corpus.store.tables.text import sentences, words
from nuhara.corpus.store.undo_impact import colleagues_affected
from nuhara.errors import NuharaError
from nuhara.places import settings_folder

_BOOKMARK = "bookmark"


def default_author() -> str:
    """The name that the user gave, in the window and on the command line alike."""
    named = settings_folder() / "author.txt"
    return named.read_text(encoding="utf-8") if named.exists() else getpass.getuser()


def set_default_author(name: str) -> None:
    (settings_folder() / "author.txt").write_text(name, encoding="utf-8")


class StaleStepError(NuharaError):
    """What an undo step would restore has been changed or built on by someone else."""


class MergeNotUndoneError(NuharaError):
    """Undo has come to a merge."""


class Editor:
    """Belongs to one thread. Other modules build their gestures on `gesture`."""

    is_blind = False
    """Its lens shows no stored analysis, not even a published one."""

    def __init__(self, store: Store, author: str, events: EventLog | None = None) -> None:
        self.store = store
        self.author = store.role or author
        self.events = events or EventLog(self.author)
        self.listeners: list[Callable[[Changed], None]] = []
        """Callbacks, run after each gesture, undo and redo, once it is on disk."""
        self.dropped = 0
        """How many annotations waited for the server while a colleague deleted their words."""
        self._unsaved_bookmark: int | None = None
        self._outbox = None if store.path else Outbox(store, self.author)

    @contextmanager
    def gesture(
        self, label: str, focus: int | None = None, *, permanent: bool = False
    ) -> Iterator[Gesture]:
        """A permanent gesture cannot be undone, and neither can any before it."""
        self._send_waiting()
        with self._gesture(label, focus, permanent) as gesture:
            yield gesture
        self._announce(gesture.changed)

    @contextmanager
    def _gesture(self, label: str, focus: int | None, permanent: bool) -> Iterator[Gesture]:
        with self._transaction() as db:
            gesture = Gesture(db, self.author, label, focus)
            yield gesture
            if gesture.size:
                gesture.record()
                undo.push_step(db, self.author, gesture.id)
            if permanent:
                undo.drop_steps(db, self.author)

    def annotate(
        self,
        label: str,
        made: Mapping[int, Annotation | None],
        *,
        focus: int | None = None,
        suggested: Mapping[int, Suggestion] | None = None,
        glosses: Mapping[int, WordGloss | None] | None = None,
        commit: int | None = None,
        permanent: bool = False,
        initiator: object = None,
    ) -> Changed:
        """Set the author's annotations of words, or with None clear them.

        The same transaction can set glosses, renew suggestions and commit the sentence of that id.
        While a server is away, the annotations wait on this computer.
        Listeners are told the `initiator`, so that it can tell its own changes from others.
        """
        focus = focus or next(iter(made), None)
        write = PendingWrite(label, made, focus, commit, permanent, glosses or {})
        try:
            self._send_waiting(initiator)
            return self._write(write, suggested, initiator)
        except ServerUnavailableError:
            assert self._outbox is not None
            self._outbox.add(write)
            return Changed(label, frozenset({annotations.name}), frozenset(made), write.focus)

    @property
    def unsent(self) -> int:
        """How many gestures wait for the server. `flush` sends them once it is back."""
        return len(self._outbox.waiting) if self._outbox else 0

    def _send_waiting(self, initiator: object = None) -> None:
        while self._outbox and self._outbox.waiting:
            write = self._outbox.waiting[0]
            with self.store.read() as db:
                remaining = load_words(db, [*write.made, *write.glosses], ())
            made = {word: each for word, each in write.made.items() if word in remaining}
            glosses = {word: each for word, each in write.glosses.items() if word in remaining}
            self._write(replace(write, made=made, glosses=glosses), None, initiator)
            self._outbox.remove_first()
            self.dropped += sum(1 for word, each in write.made.items() if each and word not in made)

    def _write(
        self, write: PendingWrite, suggested: Mapping[int, Suggestion] | None, initiator: object
    ) -> Changed:
        made, commit = write.made, write.commit
        with self._gesture(write.label, write.focus, write.permanent) as gesture:
            own = [(word, replace(each, author=self.author)) for word, each in made.items() if each]
            put_annotations(gesture, own)
            cleared = [(word, self.author, MAIN) for word, each in made.items() if each is None]
            gesture.delete(annotations, cleared)
            if glosses := write.glosses:
                put_glosses(gesture, ((word, self.author, each) for word, each in glosses.items()))
            if suggested:
                put_suggestions(gesture.db, suggested)
            if commit is not None:
                row = {"sentence_id": commit, "author": self.author, "made_at": gesture.made_at}
                gesture.put(commits, [row])
        changed, stored = gesture.changed, tuple(annotation for _, annotation in own)
        self._announce(replace(changed, initiator=initiator, annotations=stored))
        return changed

    def undo(self) -> Changed:
        return self._replay(redo=False)

    def redo(self) -> Changed:
        return self._replay(redo=True)

    def undo_label(self, *, redo: bool = False) -> str | None:
        """What undo or redo would do, or None if there is nothing."""
        with suppress(ServerUnavailableError), self.store.read() as db:
            step = undo.top_step(db, self.author, undone=redo)
            return step.label if step else None
        return None

    def undo_size(self, *, redo: bool = False) -> int:
        """How many rows undo or redo would change, as far as can be told while a server is away."""
        with suppress(ServerUnavailableError), self.store.read() as db:
            step = undo.top_step(db, self.author, undone=redo)
            return undo.size_of(db, step) if step and not self.unsent else 0
        return 0

    @property
    def bookmark(self) -> int | None:
        """The word at which the author is. Saved with the next gesture or `flush`."""
        with self.store.read() as db:
            saved: int | None = get_setting(db, _BOOKMARK, self.author)
        return self._unsaved_bookmark or saved

    @bookmark.setter
    def bookmark(self, word_id: int) -> None:
        self._unsaved_bookmark = word_id

    def flush(self) -> None:
        """Save the events and the bookmark that no gesture has carried to disk yet."""
        with suppress(ServerUnavailableError):
            self._send_waiting()
            if self.events.pending or self._unsaved_bookmark:
                with self._transaction():
                    pass

    @contextmanager
    def _transaction(self) -> Iterator[Connection]:
        with self.store.write() as db:
            yield db
            self.events.write(db)
            if self._unsaved_bookmark:
                set_setting(db, _BOOKMARK, self._unsaved_bookmark, self.author)
        self.events.pending.clear()
        self._unsaved_bookmark = None

    def _replay(self, *, redo: bool) -> Changed:
        self._send_waiting()
        try:
            with self._transaction() as db:
                step = undo.top_step(db, self.author, undone=redo)
                if step is None:
                    if not redo and undo.ends_at_merge(db, self.author):
                        raise MergeNotUndoneError(
                            "Undo cannot take back a merge, or what you did before it, because "
                            "the merged work may depend on it. Nothing was changed. If something "
                            "is wrong, change it by hand."
                        )
                    return Changed()
                gesture = _take_step(db, self.author, step, redo=redo)
                if gesture.size:
                    gesture.record()
                undo.mark_step(db, self.author, step, undone=not redo)
        except StaleStepError:
            with self.store.write() as db:
                undo.drop_steps(db, self.author, step)
            raise
        return self._announce(replace(gesture.changed, replayed=True))

    def _announce(self, changed: Changed) -> Changed:
        if changed:
            for listener in list(self.listeners):
                listener(changed)
        return changed


def _take_step(db: Connection, author: str, step: undo.Step, *, redo: bool) -> Gesture:
    lots = changes_in_lots(db, step.gesture_id, undoing=not redo)
    verb, kind = ("Redo", GestureKind(step.kind)) if redo else ("Undo", GestureKind.UNDO)
    gesture = Gesture(db, author, f"{verb}: {step.label}", step.focus, kind)
    if not all(map(gesture.replay, lots)) or _breaks_structure(gesture):
        reason = "later work has changed the same place"
    elif names := colleagues_affected(gesture, since=step.made_at if redo else 0):
        reason = f"it would hide the work of {' and '.join(names)}"
    else:
        return gesture
    raise StaleStepError(
        f"{verb} skipped “{step.label}”, because {reason}. Change it by hand if it is still wrong."
    )


def _breaks_structure(gesture: Gesture) -> bool:
    """Its own rows may be as it left them, while others have added or deleted words beside them."""
    rearranged = {
        change.row["text_id"]
        for change in gesture.changes
        if change.table in (words, sentences)
        if (change.before or {}).get("position") != (change.after or {}).get("position")
    }
    return any(is_faulty(gesture.db, text_id) for text_id in rearranged)
