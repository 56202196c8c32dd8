"""A project as a pool for one person: what is in doubt, what they may do, and what it costs."""

from nuhara.analysis.planning import costs
from nuhara.analysis.planning.options import Pay
from nuhara.analysis.planning.pool import Pool
from nuhara.analysis.timing.cost_model import CostModel
from nuhara.learning.project_words import ProjectWords


class ProjectPool:
    def __init__(self, words: ProjectWords, seconds: CostModel) -> None:
        self.words, self.plan, self.seconds = words, words.plan, seconds
        is_open = words.could_be_done & words.is_permitted & ~words.is_own
        # On copies, everyone would otherwise do the same unassigned words and leave their own.
        if (assigned := is_open & words.is_assigned).any():
            is_open = assigned
        self.pool = Pool(
            opens=words.opens,
            form=words.forms,
            lexeme=words.lexemes,
            weight=words.weight,
            error=words.error,
            is_done=(words.opinions > 0) | words.is_gold,
            is_open=is_open,
            labels_sentences=words.scheme.target == "sentence",
        )

    @property
    def cost(self) -> CostModel:
        return costs.pay_model(Pay(self.plan.pay), self.seconds)
