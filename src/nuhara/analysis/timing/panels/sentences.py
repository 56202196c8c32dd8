"""The four nested sentence models, under the printed priors and under priors scaled to the data."""

import math
from dataclasses import asdict, replace
from itertools import product
from typing import Literal

from nuhara.analysis.bayes import diagnostics
from nuhara.analysis.bayes.comparison import Scores, score
from nuhara.analysis.bayes.sampler import fit
from nuhara.analysis.figures import Estimate, Forest
from nuhara.analysis.tables import Column, Table, number_columns
from nuhara.analysis.timing.data import Timings
from nuhara.analysis.timing.findings import Panel, Section
from nuhara.analysis.timing.models import SENTENCE_MODELS, sentence_model
from nuhara.analysis.timing.options import Options
from nuhara.analysis.timing.panels import common
from nuhara.analysis.timing.panels.comparison import Comparison
from nuhara.corpus.formats.spreadsheet.writer import Cell
from nuhara.progress import Progress

_PRIORS: tuple[Literal["printed", "scaled"], ...] = ("printed", "scaled")
_FULLEST = "αβδθγ"
_MEASURE = "seconds a sentence"
_MISFIT = 0.5
_NUMBERS = {name: f"model {at}" for at, name in enumerate(SENTENCE_MODELS, 1)}
_NESTED = (
    "Model 1 adds up the condition and the place in the order. Model 2 adds the sentence and its "
    "length, model 3 the annotator, and model 4 the previous condition."
)


def build(data: Timings, options: Options, progress: Progress) -> Section:
    scores: dict[str, dict[str, Scores]] = {priors: {} for priors in _PRIORS}
    fullest, troubles, runs = {}, [], list(product(_PRIORS, SENTENCE_MODELS))
    for done, (priors, name) in enumerate(runs):
        progress("Fitting", done / len(runs))
        # Only this sampler gives the marginal likelihood, and it is exact for these models.
        posterior = fit(sentence_model(data, name, priors), options.seed)
        scores[priors][name] = score(posterior)
        if trouble := diagnostics.trouble(posterior, diagnostics.diagnose(posterior)):
            troubles.append(f"in {_NUMBERS[name]} with the {priors} priors, {trouble}")
        if name == _FULLEST:
            fullest[priors] = posterior
    panels, results = [], dict[str, object]()
    for priors in reversed(_PRIORS):
        effects = dict(zip(data.condition.labels, fullest[priors].of("condition").T, strict=True))
        method = f"This is the fullest sentence model of Felt (2012), with {priors} priors."
        comparison, *_ = Comparison.planned(effects, _MEASURE, method)
        panels += [
            _ranking(priors, scores[priors]),
            comparison.versus_baseline(
                f"Conditions in the fullest sentence model, {priors} priors"
            ),
        ]
        results[priors] = {
            "models": {name: asdict(found) for name, found in scores[priors].items()},
            "condition_vs_none": comparison.against_none(),
        }
    previous = dict(zip(data.condition.labels, fullest["scaled"].of("previous").T, strict=True))
    method = "Conditions are those of the sentence before, in the fullest model of Felt (2012)."
    carry_over, *_ = Comparison.planned(previous, _MEASURE, method)
    panels.insert(2, carry_over.versus_baseline("Carry-over to the next sentence", "after"))
    notes = [
        common.replication_note("the sentence models in Felt's thesis (2012), chapter 8"),
        f"{_NESTED} The printed prior allows a sentence's time to vary by only about 5 s, so "
        "results under it are overconfident.",
    ]
    section = common.checked(fullest["scaled"], Section(panels, results, notes=notes))
    if troubles:
        failed = replace(section, results={**section.results, "converged": False})
        return common.unconverged(failed, troubles[0])
    return section


def _ranking(priors: str, scores: dict[str, Scores]) -> Panel:
    evidence = {name: found.log_evidence or 0.0 for name, found in scores.items()}
    best = max(evidence, key=evidence.__getitem__)
    by_dic = min(scores, key=lambda name: scores[name].dic)
    by_loo = max(scores, key=lambda name: scores[name].loo)
    verdict = "rejects" if scores[best].chi_square_exceeds > _MISFIT else "does not reject"
    rows: list[list[Cell]] = [
        [
            *(
                f"{_NUMBERS[name].capitalize()} ({name})",
                evidence[name],
                (evidence[name] - evidence[best]) / math.log(10),
                s.dic,
            ),
            *(s.loo, s.loo_error, s.loo_unreliable, 100 * s.chi_square_exceeds),
        ]
        for name, s in scores.items()
    ]
    columns = [
        Column("Model", "text"),
        *number_columns("Log marginal likelihood", "Log₁₀ Bayes factor", "DIC", "LOO"),
        *number_columns("LOO error", "Unreliable in LOO", "χ² past its 95th percentile (%)"),
    ]
    estimates = [
        Estimate(
            _NUMBERS[name].capitalize(),
            s.loo,
            s.loo - 2 * s.loo_error,
            s.loo + 2 * s.loo_error,
            note=SENTENCE_MODELS[name],
        )
        for name, s in scores.items()
    ]
    return Panel(
        f"The four sentence models, {priors} priors",
        f"The Bayes factor favours {_NUMBERS[best]}, which has {SENTENCE_MODELS[best]}. DIC "
        f"favours {_NUMBERS[by_dic]}, and LOO {_NUMBERS[by_loo]}. The Bayesian χ² check {verdict} "
        f"the fit of {_NUMBERS[best]}.",
        {
            "LOO": Forest(
                "Log predictive density, leaving one out (higher is better)",
                estimates,
                None,
                "Model",
                caption=f"How well each model predicts a sentence's time. {_NESTED} Bars reach "
                "two standard errors.",
            )
        },
        Table(columns, rows),
    )
