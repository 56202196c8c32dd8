"""Next Best: opening the head of a queue that a child process keeps filled."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer

from nuhara.app.features.planning.jobs import rank_offers
from nuhara.app.jobs.latest import LatestRequests
from nuhara.app.jobs.worker import report_progress
from nuhara.app.shell.shell import Shell
from nuhara.corpus.records import Changed, SentenceHead
from nuhara.corpus.team.plan import Offer, Queue
from nuhara.errors import NuharaError

if TYPE_CHECKING:
    from nuhara.app.features.annotate.view import AnnotateView

_RANK_AFTER_OFFERS = 10
_IDLE_MILLISECONDS = 20_000


class NextBest(QObject):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shell = shell
        self._view: AnnotateView | None = None
        self._queue: Queue | None = None
        self._ranking = LatestRequests(self)
        self._offered: Offer | None = None
        """Set while the person follows the offers, so that finishing one opens the next."""
        self._left: list[int] = []
        self._is_waiting = False
        self._taken = 0
        self.idle = QTimer(self, singleShot=True, interval=_IDLE_MILLISECONDS)
        self.idle.timeout.connect(self._rank_if_idle)
        shell.project_opened.connect(self._begin)
        shell.project_closing.connect(self._end)
        shell.data_changed.connect(self._on_data_changed)

    def attach(self, view: "AnnotateView") -> None:
        self._view = view
        view.committed.connect(self._committed)
        view.acted.connect(self._acted)
        view.sentence_opened.connect(self._opened)

    def go(self) -> None:
        if self._queue and (offer := self._queue.take()):
            self._open(offer)
        else:
            self._is_waiting = True
            self._shell.status("Finding the best item to annotate next. It will open soon.")
            self._rank()

    def _reset(self) -> None:
        if self._queue:
            self._queue.replace([])
            self._ranking.cancel()
            self._rank()

    def _open(self, offer: Offer) -> None:
        self._offered = None
        self._shell.go_to_word(offer.word_id)
        if (left := self._words_left(offer)) and left[0] != offer.word_id:
            self._shell.go_to_word(left[0])
        self._left = left
        self._offered, self._is_waiting = offer, False
        self._shell.status(f"Next best. {offer.reason}")
        self._taken += 1
        if self._taken >= _RANK_AFTER_OFFERS:
            self._rank()

    def _is_offer_open(self) -> bool:
        sheet = self._view.sheet if self._view else None
        return bool(self._offered and sheet and self._offered.word_id in sheet.drafts.index_of)

    def _opened(self, head: SentenceHead) -> None:
        if not self._is_offer_open():
            self._offered = None

    def _committed(self, head: SentenceHead) -> None:
        if self._is_offer_open():
            self._offered = None
            self.go()

    def _words_left(self, offer: Offer) -> list[int]:
        """Those of the offer that are still open, in the sentence on show."""
        if not (self._view and self._view.sheet):
            return []
        drafts = self._view.sheet.drafts
        still_open = (drafts.words[at].id for at in sorted(drafts.open))
        return [key for key in still_open if not offer.word_ids or key in offer.word_ids]

    def _acted(self) -> None:
        """Deciding one of the words on offer goes on to the next."""
        if not ((offer := self._offered) and offer.word_ids and self._is_offer_open()):
            return
        before, self._left = self._left, self._words_left(offer)
        if len(self._left) < len(before):
            if self._left:
                self._shell.go_to_word(self._left[0])
            else:
                self._offered = None
                QTimer.singleShot(0, self, self.go)

    def _rank(self) -> None:
        shell, queue = self._shell, self._queue
        if queue and not self._ranking.pending:
            self._taken = 0
            shell.editor.flush()
            task = shell.run(
                "Ranking",
                shell.project.store_job(rank_offers, shell.author, queue.passed, report_progress),
                done=self._ranked,
                failed=self._not_ranked,
                quiet=not self._is_waiting,
            )
            self._ranking.add_task(task)

    def _ranked(self, offers: list[Offer]) -> None:
        if self._queue:
            self._queue.replace(offers)
            if self._is_waiting and (offer := self._queue.take()):
                self._open(offer)
            elif self._is_waiting:
                self._is_waiting = False
                self._queue.passed.clear()
                self._shell.status("Nothing is left for you, except any items that you skipped.")

    def _not_ranked(self, error: Exception) -> None:
        was_waiting, self._is_waiting = self._is_waiting, False
        if was_waiting or not isinstance(error, NuharaError):
            self._shell.report(error)

    def _rank_if_idle(self) -> None:
        if self._shell.tasks.is_busy:
            self.idle.start()
        elif self._shell.has_project and self._shell.project.has_texts:
            self._rank()

    def _begin(self) -> None:
        self._queue = Queue(self._shell.store, self._shell.author)
        if len(self._queue.offers) < _RANK_AFTER_OFFERS:
            self.idle.start()

    def _on_data_changed(self, changed: Changed | None) -> None:
        if changed and "settings" in changed.tables:
            self._reset()
        elif changed is None or not changed.tables.isdisjoint(
            {"texts", "suggestions", "assignments"}
        ):
            # Someone who is following the offers should not wait for a new model's.
            if changed and "suggestions" in changed.tables and self._queue and self._queue.passed:
                self._rank()
            self.idle.start()

    def _end(self) -> None:
        self.idle.stop()
        self._ranking.cancel()
        self._view = self._queue = self._offered = None
        self._is_waiting = False
