"""Changing a text and adding notes to its words, from the lens; and corrected editions."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from nuhara.app.features.annotate.hooks import WordAction, hooks_of
from nuhara.app.jobs.worker import report_progress
from nuhara.app.shell.shell import Shell
from nuhara.corpus.document import Flag
from nuhara.corpus.editing.notes import signs_of
from nuhara.corpus.records import Changed

if TYPE_CHECKING:
    from nuhara.app.features.annotate.view import AnnotateView
    from nuhara.app.features.editing.notes import NotesController


def install(shell: Shell) -> None:
    def remark(
        action: Callable[["NotesController"], object],
    ) -> Callable[["AnnotateView"], object]:
        return partial(_remark, shell, action)

    wording = [
        WordAction("Edit or Split the Word…", partial(_reword, "edit"), "F2"),
        WordAction("Join with the Next Word", partial(_reword, "join"), "Ctrl+Shift+J"),
        WordAction("Insert Words…", partial(_reword, "insert"), "Ctrl+Shift+I"),
        WordAction("Delete the Word", partial(_reword, "delete")),
    ]
    remarks = [
        WordAction("Add a Note…", remark(lambda r: r.write_note()), "Ctrl+Shift+N"),
        WordAction("Flag as Doubtful", remark(lambda r: r.turn(Flag.DOUBT)), "Ctrl+U"),
        WordAction("Flag as Foreign", remark(lambda r: r.turn(Flag.FOREIGN))),
        WordAction("Flag as Illegible", remark(lambda r: r.turn(Flag.ILLEGIBLE))),
        WordAction("Mark a Name, Quotation or Idiom…", _ask_span, "Ctrl+Shift+M"),
        WordAction("Second Analysis…", remark(lambda r: r.add_second()), "Ctrl+Shift+A"),
        WordAction("Notes and History", remark(lambda r: r.toggle_panel()), "F4"),
        WordAction("Go to Notes and History", remark(lambda r: r.enter_panel()), "Shift+F4"),
    ]
    actions = [replace(each, group="wording") for each in wording]
    actions += [replace(each, group="remarks") for each in remarks]
    hooks = hooks_of(shell)
    hooks.actions.extend(actions)
    hooks.on_built.append(_attach_line_image)
    hooks.badges.append(partial(_badges, shell))
    shell.add_action("text", "Import a Corrected Edition…", partial(_ask_edition, shell))
    shell.add_shortcuts("Editing", [(a.keys, a.text.strip("…")) for a in actions if a.keys])
    shell.data_changed.connect(partial(_refresh_suggestions, shell))


def _reword(name: str, view: "AnnotateView") -> None:
    from nuhara.app.features.editing import word_edits

    getattr(word_edits, name)(view)


def _remark(
    shell: Shell, action: Callable[["NotesController"], object], view: "AnnotateView"
) -> None:
    from nuhara.app.features.editing.notes import NotesController

    action(NotesController.of(shell, view))


def _ask_span(view: "AnnotateView") -> None:
    from nuhara.app.features.editing.spans import ask_span

    ask_span(view)


def _attach_line_image(view: "AnnotateView") -> None:
    from nuhara.app.features.editing.line_image import LineImageController

    LineImageController(view)


def _badges(shell: Shell, word_ids: Sequence[int]) -> dict[int, str]:
    with shell.store.read() as db:
        return signs_of(db, word_ids, shell.author)


def _ask_edition(shell: Shell) -> None:
    from nuhara.app.features.editing.corrected_edition import ask_edition

    ask_edition(shell)


def _refresh_suggestions(shell: Shell, changed: Changed | None) -> None:
    if changed and "words" in changed.tables:
        from nuhara.app.features.editing.jobs import refresh_suggestions

        job = shell.project.store_job(
            refresh_suggestions, changed.words, shell.analyzers.loader, report_progress
        )
        shell.run("Analysing the edited words", job, quiet=True)
