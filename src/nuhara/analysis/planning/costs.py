"""What a unit of work costs, in the unit of pay."""

from nuhara.analysis.planning.options import Pay
from nuhara.analysis.timing.cost_model import CARROLL, CostModel

HOUR = 3600.0


def pay_model(pay: Pay, seconds: CostModel = CARROLL) -> CostModel:
    if pay is Pay.HOUR:
        terms = seconds.overhead, seconds.per_word, seconds.per_correction
        return CostModel(*(each / HOUR for each in terms))
    return CostModel(overhead=pay is Pay.SENTENCE, per_word=pay is Pay.WORD, per_correction=0)
