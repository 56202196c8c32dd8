"""From raw events to the time spent on each word, in a study and in everyday work alike."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter

from nuhara.corpus.events import AWAY_RECORDED, SECOND, SUSPENSION_SECONDS, UNBROKEN, Event, Kind

ANSWERED, REPEATED, STEP_SKIPPED = "survey_answered", "sentence_repeated", "step_skipped"
"""The kinds of event that a study adds to the lens's."""
PRACTICE_NOT_PASSED = "practice_not_passed"
ANSWERS_KEPT = "answers_kept"
"""Marks a repetition that goes on from the last attempt."""
UNPROMPTED = {Kind.HEARTBEAT, Kind.SUGGESTION_SHOWN, Kind.LINK_SHOWN, Kind.SENTENCE_REQUESTED}
_COUNTED = {Kind.KEY, Kind.CLICK, Kind.LINK_SHOWN, Kind.LINK_TAKEN}


@dataclass(slots=True)
class WordTime:
    """On one word, in nanoseconds."""

    by_field: Counter[str] = field(default_factory=Counter)
    idle: int = 0
    """The part of the active time that passed in long gaps."""
    paused: int = 0
    away: int = 0
    includes_away: bool = False
    """In some sitting, time away was not recorded, and so passed for active time."""
    suspended: int = 0
    counts: Counter[str] = field(default_factory=Counter)
    """Of keys, clicks and links."""
    started: int | None = None
    """By the wall clock, which no duration depends on."""

    @property
    def active(self) -> int:
        return self.by_field.total()


@dataclass(slots=True)
class Durations:
    words: defaultdict[int, WordTime] = field(default_factory=lambda: defaultdict(WordTime))
    """In the order in which the person came to them."""
    cut_short: set[int] = field(default_factory=set)
    """The sentences that were on screen when the program died."""
    left: set[int] = field(default_factory=set)
    """The sentences that were put down uncommitted."""


def derive(events: Iterable[Event], idle_seconds: float) -> Durations:
    """`events` are one person's, sitting by sitting."""
    durations = Durations()
    for _, sitting in groupby(events, attrgetter("sitting")):
        watch = _Stopwatch(durations, round(idle_seconds * SECOND))
        for event in sitting:
            watch.take(event)
        watch.stop()
    return durations


class _Stopwatch:
    """Gives each moment between two events to one word and field, or to one kind of absence."""

    def __init__(self, durations: Durations, idle_after: int) -> None:
        self._durations, self._idle_after = durations, idle_after
        self._sentence: int | None = None
        self._spent: WordTime | None = None
        self._field = ""
        self._is_paused = self._is_away = self._misses_away = False
        self._now = self._settled = self._quiet = 0

    def take(self, event: Event) -> None:
        # A key can be logged after what the program did meanwhile, and takes that time back.
        now = max(event.monotonic_ns, self._settled)
        self._pass(now - self._now, is_unbroken=UNBROKEN in event.detail)
        self._now = now
        if event.kind not in UNPROMPTED:
            self._settled = now
            self._end_quiet()
        match event.kind:
            case Kind.SENTENCE_SHOWN:
                self._sentence, self._is_paused, self._is_away = event.sentence_id, False, False
                self._misses_away = AWAY_RECORDED not in event.detail
                self._focus(event)
            case Kind.FOCUS if self._sentence is not None:
                self._focus(event)
            case Kind.SENTENCE_COMMITTED | Kind.SENTENCE_LEFT:
                if event.kind == Kind.SENTENCE_LEFT and self._sentence is not None:
                    self._durations.left.add(self._sentence)
                self._sentence = self._spent = None
            case Kind.PAUSED | Kind.RESUMED:
                self._is_paused = event.kind == Kind.PAUSED
            case Kind.WINDOW_LEFT | Kind.WINDOW_ENTERED:
                self._is_away = event.kind == Kind.WINDOW_LEFT
            case Kind.WORD_ACCEPTED:
                self._word_of(event)
            case kind if kind in _COUNTED and self._spent and not self._is_paused:
                self._word_of(event).counts[kind] += 1

    def stop(self) -> None:
        self._end_quiet()
        if self._sentence is not None:
            self._durations.cut_short.add(self._sentence)

    def _pass(self, gap: int, *, is_unbroken: bool) -> None:
        if (spent := self._spent) is None or not gap:
            return
        if gap > SUSPENSION_SECONDS * SECOND and not is_unbroken:
            spent.suspended += gap
            self._settled = self._now + gap
        elif self._is_paused:
            spent.paused += gap
        elif self._is_away:
            spent.away += gap
        else:
            spent.by_field[self._field] += gap
            self._quiet += gap

    def _end_quiet(self) -> None:
        if self._spent and self._quiet > self._idle_after:
            self._spent.idle += self._quiet
        self._quiet = 0

    def _focus(self, event: Event) -> None:
        self._spent, self._field = self._word_of(event), event.field

    def _word_of(self, event: Event) -> WordTime:
        spent = self._durations.words[event.word_id or 0]
        spent.includes_away |= self._misses_away
        if spent.started is None:
            spent.started = event.wall_ns
        return spent
