"""The Concordance view, and finding and correcting from the lens."""

from functools import partial
from typing import TYPE_CHECKING, cast

from nuhara.app.features.annotate.hooks import WordAction, hooks_of
from nuhara.app.shell.shell import Building, Shell
from nuhara.corpus.document import Status
from nuhara.corpus.records import spelling_of

if TYPE_CHECKING:
    from nuhara.app.features.annotate.view import AnnotateView
    from nuhara.ui.concordance.view import ConcordanceView

_VIEW = "concordance"
_CORRECT_KEYS = "Ctrl+G"


def install(shell: Shell) -> None:
    corrections = _Corrections(shell)
    actions = [
        WordAction("Correct Everywhere…", corrections.repeat, _CORRECT_KEYS),
        WordAction("Find in the Concordance", partial(_find_word, shell), "Ctrl+Shift+F"),
        WordAction("Find Parallels", partial(_find_parallels, shell), "Ctrl+Shift+P"),
    ]
    hooks_of(shell).actions.extend(actions)
    hooks_of(shell).on_built.append(corrections.watch)
    shell.add_view(_VIEW, partial(_build, shell))
    shell.add_action("edit", "Find…", lambda: _show(shell).search.setFocus(), "Ctrl+F")
    shell.add_action("tools", "Check Consistency", partial(_check, shell))
    shell.add_shortcuts("Finding and correcting", [(a.keys, a.text.strip("…")) for a in actions])


class _Corrections:
    """Accepting a word moves on to the next, so the last one corrected is remembered."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._latest: int | None = None
        self._current: int | None = None
        self._was_decided = False

    def watch(self, view: "AnnotateView") -> None:
        self._latest = self._current = None
        view.acted.connect(partial(self._note, view))
        view.sentence_opened.connect(lambda head: self._note(view))

    def repeat(self, view: "AnnotateView") -> None:
        from nuhara.app.features.concordance.correct_everywhere import correct_like

        if sheet := view.sheet:
            is_untouched = sheet.current.annotation() is None
            correct_like(self._shell, (is_untouched and self._latest) or sheet.current.word.id)

    def _note(self, view: "AnnotateView") -> None:
        if (sheet := view.sheet) is None:
            return
        at = sheet.drafts.index_of.get(self._current or 0)
        made = None if at is None or self._was_decided else sheet.drafts[at].annotation()
        if made and made.status is Status.CORRECTED:
            self._latest = self._current
            self._shell.status(f"{_CORRECT_KEYS} makes this correction at similar words too.")
        self._current, self._was_decided = sheet.current.word.id, sheet.current.decided


def _build(shell: Shell) -> Building:
    import nuhara.corpus.search.counts  # noqa: F401

    yield
    from nuhara.ui.concordance.search_pane import SearchPane
    from nuhara.ui.concordance.view import ConcordanceView

    yield
    from nuhara.app.features.concordance.consistency_report import ConsistencyController
    from nuhara.app.features.concordance.controller import SearchController
    from nuhara.app.features.concordance.parallels import ParallelsController
    from nuhara.app.features.concordance.subcorpora import SubcorpusController

    yield
    search = SearchPane(shell.store.scheme)
    yield
    view = ConcordanceView(shell.store.scheme, search)
    yield
    SubcorpusController(shell, view, [view.subcorpus, view.search.counts.reference])
    SearchController(shell, view.search, view.subcorpus)
    ConsistencyController(shell, view.consistency)
    ParallelsController(shell, view.parallels)
    return view


def _show(shell: Shell, tab: int = 0) -> "ConcordanceView":
    view = cast("ConcordanceView", shell.show_view(_VIEW))
    view.tabs.setCurrentIndex(tab)
    return view


def _find_word(shell: Shell, view: "AnnotateView") -> None:
    if word := view.word:
        pane = _show(shell).search
        pane.show_view(None)
        pane.form.marks.setCurrentIndex(0)
        pane.form.fill({"form": spelling_of(word.form)})


def _find_parallels(shell: Shell, lens: "AnnotateView") -> None:
    if word := lens.word:
        view = cast("ConcordanceView", shell.show_view(_VIEW))
        view.tabs.setCurrentWidget(view.parallels)
        view.parallels.sentence_requested.emit(word.id)


def _check(shell: Shell) -> None:
    _show(shell, 1).consistency.check.click()
