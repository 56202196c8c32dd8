"""A project as a pool for one person: what is in doubt, what they may do, and what it costs."""

from collections.abc import Sequence
from functools import cached_property

from nuhara.analysis.planning import costs
from nuhara.analysis.planning.options import Pay
from nuhara.analysis.planning.pool import Pool
from nuhara.analysis.timing.cost_model import CostModel, cost_models_by_annotator
from nuhara.learning.project_words import ProjectWords
from nuhara.study.timing_table import TimingRow, away_caution


class ProjectPool:
    def __init__(self, words: ProjectWords, timings: Sequence[TimingRow]) -> None:
        self.words, self.plan, self._timings = words, words.plan, timings
        self.pool = Pool(
            opens=words.opens,
            form=words.forms,
            lexeme=words.lexemes,
            weight=words.weight,
            error=words.error,
            is_done=(words.opinions > 0) | words.is_gold,
            is_open=words.could_be_done & words.is_permitted & ~words.is_own,
            labels_sentences=words.scheme.target == "sentence",
        )

    @cached_property
    def timing(self) -> tuple[CostModel, int, str]:
        """This person's seconds, from how many timed sentences they come, and any caution."""
        length = max(len(self.pool), 1) / max(len(self.pool.starts), 1)
        assumed = costs.at_pace(self.plan.seconds_a_word, length, self.words.suggestion_error)
        rows = self._timings
        if (fitted := cost_models_by_annotator(rows).get(self.words.author)) is None:
            return assumed, 0, ""
        own = [row for row in rows if row.annotator == self.words.author]
        timed = len({row.sentence for row in own})
        caution = away_caution([row.includes_away for row in own])
        return costs.blended(assumed, fitted, costs.trust_in_log(timed)), timed, caution

    @property
    def cost(self) -> CostModel:
        return costs.pay_model(Pay(self.plan.pay), self.timing[0])
