"""What a finished audit says of the whole corpus."""

from dataclasses import dataclass
from datetime import datetime
from math import ceil, floor
from typing import NamedTuple

from nuhara.corpus.audit.judging import differences
from nuhara.corpus.audit.records import Audit, Verdict
from nuhara.messages import counted, percent
from nuhara.morph.scheme import Scheme

_TAIL = 0.025
_MOST_NEEDED = 100_000


class Count(NamedTuple):
    right: int
    wrong: int
    undecided: int
    population: int

    @property
    def size(self) -> int:
        return self.right + self.wrong + self.undecided

    @property
    def accuracy(self) -> float | None:
        """In per cent, of the words that were decided."""
        return 100 * self.right / (self.right + self.wrong) if self.right + self.wrong else None

    @property
    def interval(self) -> tuple[float, float]:
        """Clopper and Pearson's 95%, rounded outwards, whatever the undecided words are."""
        low, high = _bounds(self.right, self.undecided, self.size, self.population)
        return floor(1000 * low + 1e-9) / 10, ceil(1000 * high - 1e-9) / 10

    def more_for(self, margin: float) -> int | None:
        """Further words like these that would bring the interval within so many points each way."""

        def is_enough(size: int) -> bool:
            scale = size / self.size
            low, high = _bounds(self.right * scale, self.undecided * scale, size, self.population)
            return 100 * (high - low) <= 2 * margin

        fewest, most = self.size, min(self.population, _MOST_NEEDED)
        if not is_enough(most):
            return None
        while fewest < most:
            middle = (fewest + most) // 2
            fewest, most = (fewest, middle) if is_enough(middle) else (middle + 1, most)
        return most - self.size

    def __str__(self) -> str:
        low, high = self.interval
        middle = "unknown" if self.accuracy is None else percent(self.accuracy / 100)
        return f"{middle} (95% confidence interval {low:.1f}% to {high:.1f}%)"


@dataclass(frozen=True)
class Certificate:
    audit: Audit
    size: int
    """The largest that was planned and then judged to its end."""

    @classmethod
    def of(cls, audit: Audit) -> "Certificate | None":
        """None until the first size is reached, so that nobody can stop at a pleasing figure."""
        reached = [size for size in audit.sizes if size <= audit.judged]
        return cls(audit, reached[-1]) if reached else None

    def count(self, reviewed: bool | None = None) -> Count:
        """Of the whole corpus, or of the words that people had or had not reviewed."""
        draw = self.audit.draw
        verdicts = [
            self.audit.verdicts[at]
            for at, word in enumerate(draw.words[: self.size])
            if reviewed in (None, bool(word.authors))
        ]
        sizes = {None: draw.population, True: draw.reviewed, False: draw.population - draw.reviewed}
        right, wrong, undecided = map(verdicts.count, Verdict)
        return Count(right, wrong, undecided, sizes[reviewed])

    @property
    def auditors(self) -> list[str]:
        return sorted({self.audit.answers[at].auditor for at in range(self.size)})

    @property
    def own_words(self) -> int:
        """Those that their auditor had annotated."""
        words, answers = self.audit.draw.words, self.audit.answers
        return sum(answers[at].auditor in words[at].authors for at in range(self.size))

    @property
    def unanalysed(self) -> int:
        """Those that were wrong for want of any analysis, so that nobody was asked."""
        audit = self.audit
        unasked = (at for at in range(self.size) if audit.answers[at].analysis is None)
        return sum(audit.verdicts[at] is Verdict.WRONG for at in unasked)

    def disputes(self, scheme: Scheme) -> tuple[int, int]:
        """How many blind answers differed from the corpus, and how many of those it then won."""
        places = [at for at in range(self.size) if differences(scheme, self.audit, at)]
        return len(places), sum(self.audit.verdicts[at] is Verdict.RIGHT for at in places)

    def statement(self, scheme: Scheme, earlier: list[Audit]) -> str:
        """With everything that a reader would need to know to trust it."""
        draw, count, sizes = self.audit.draw, self.count(), self.audit.sizes
        differed, accepted = self.disputes(scheme)
        unit = scheme.unit
        sentences = [
            f"On {day_of(self.audit)}, the corpus of {counted(draw.population, unit)} had an "
            f"accuracy of {count}.",
            f"This is the share of analyses that were right in every scored field, "
            f"{count.right:,} of {count.right + count.wrong:,}, in a simple random sample of "
            f"{counted(count.size, unit)}.",
            f"They were analysed afresh by {' and '.join(self.auditors)} before the corpus's "
            f"analysis was shown. The two differed in {differed:,}, and in {accepted:,} of those "
            "the auditor then accepted the corpus's.",
            "The interval is Clopper and Pearson's, and does not allow for the auditor's mistakes.",
            f"People had reviewed {percent(draw.reviewed / draw.population)} of the corpus.",
        ]
        if self.unanalysed:
            sentences.append(
                f"Where the corpus had no analysis ({self.unanalysed:,} of the sample), it was "
                "counted as wrong without an auditor."
            )
        if count.undecided:
            sentences.append(
                f"Of the sample, {count.undecided:,} could not be judged, and the interval allows "
                "for any outcome there."
            )
        if self.own_words:
            sentences.append(f"The auditor had annotated {self.own_words:,} of the sample before.")
        if self.size > sizes[0]:
            first = Certificate(self.audit, sizes[0]).count()
            sentences.append(f"The sample was extended after its first {sizes[0]:,} gave {first}.")
        if self.size < sizes[-1]:
            sentences.append(f"An extension to {sizes[-1]:,} is unfinished.")
        for audit in earlier:
            found = Certificate.of(audit)
            outcome = f"gave {found.count()}" if found else "was not finished"
            sentences.append(f"An earlier audit, of {day_of(audit)}, {outcome}.")
        return " ".join(sentences)


def day_of(audit: Audit) -> str:
    drawn = datetime.fromisoformat(audit.draw.drawn_at)
    return f"{drawn.day} {drawn:%B %Y}"


def _bounds(right: float, undecided: float, size: int, population: int) -> tuple[float, float]:
    from scipy.special import betaincinv

    if not size:
        return 0.0, 1.0
    at_best = right + undecided
    if size >= population:
        return right / size, at_best / size
    low = betaincinv(right, size - right + 1, _TAIL) if right else 0.0
    high = betaincinv(at_best + 1, size - at_best, 1 - _TAIL) if at_best < size - 1e-9 else 1.0
    return float(low), float(high)
