"""The default model of time."""

from dataclasses import asdict

import numpy as np

from nuhara.analysis.bayes.model import Floats, Posterior, Unknown
from nuhara.analysis.bayes.sampler import fit
from nuhara.analysis.figures import CONDITION_KEY, INTERVALS, Forest, number
from nuhara.analysis.timing.breaks import with_capped_words
from nuhara.analysis.timing.contrasts import kind_of
from nuhara.analysis.timing.curve import ConditionEstimates
from nuhara.analysis.timing.data import Timings
from nuhara.analysis.timing.effects import Summary, condition_means
from nuhara.analysis.timing.findings import Panel, Section
from nuhara.analysis.timing.forecast import Pace
from nuhara.analysis.timing.models import default_model
from nuhara.analysis.timing.options import Options
from nuhara.analysis.timing.panels import common
from nuhara.analysis.timing.panels.comparison import ON_ITS_OWN, Comparison
from nuhara.analysis.timing.prediction import Predictor
from nuhara.analysis.timing.verdicts import judge
from nuhara.progress import Progress

_MEASURE = "seconds a word"


def build(data: Timings, options: Options, progress: Progress) -> Section:
    model = default_model(data, options.cap_breaks)
    posterior = fit(model, options.seed, options.sampler, progress)
    means = condition_means(posterior)
    planned = Comparison.planned(means, _MEASURE)
    main, propagation, aids = (each.with_percents() for each in planned)
    separate = ConditionEstimates.of(means, is_time=True)
    panels = [
        main.versus_baseline("Each condition's total effect on time"),
        *propagation.of_propagation(),
        *aids.of_other_aids(),
        _means_panel(means),
        _other_effects(posterior),
        common.predictive_panel(posterior, data.seconds, options.seed),
    ]
    results = {
        "condition_vs_none": main.against_none(),
        "propagation": propagation.results(),
        "aids": aids.results(),
        "seconds_by_condition": {name: Summary.of(mean).json() for name, mean in means.items()},
        "thresholds": judge(separate).thresholds(),
    }
    kept = {
        "estimates": asdict(separate),
        "predictor": asdict(Predictor.of(posterior)),
        "paces": [asdict(pace) for pace in _paces(data, posterior, means)],
        "plan": _plan(data, posterior),
    }
    notes = [common.sampler_note(posterior.sampler, options.sampler == "pymc"), *_notes(data)]
    section = common.checked(posterior, Section(panels, results, kept, notes))
    return with_capped_words(section, data, model.y)


def _means_panel(means: dict[str, Floats]) -> Panel:
    estimates = [common.estimate(name, mean, kind_of(name)) for name, mean in means.items()]
    ranked = sorted(estimates, key=lambda estimate: estimate.mean)
    ends = " to ".join(
        dict.fromkeys(f"{number(e.mean)} s under {e.label}" for e in (ranked[0], ranked[-1]))
    )
    caption = f"Modelled time on a word, for the same words and people. {INTERVALS} {CONDITION_KEY}"
    return Panel(
        "Time under each condition",
        f"For the same words and people, the average word would take {'from ' * (len(means) > 1)}"
        f"{ends}.",
        {"Seconds": Forest("Seconds a word", estimates, None, caption=caption)},
        common.estimates_table("Kind", "Seconds a word", estimates),
    )


def _other_effects(posterior: Posterior) -> Panel:
    axis, estimates = "Change in time against the average word (%)", []
    categories = []
    for effect in posterior.model.effects:
        if effect.name in ("category", "position", "annotator") and len(effect.labels) > 1:
            draws = posterior.of(effect.name)
            draws -= (draws @ np.bincount(effect.codes) / effect.codes.size)[:, None]
            own = [
                common.estimate(label, 100 * np.expm1(column), effect.name.capitalize())
                for label, column in zip(effect.labels, draws.T, strict=True)
            ]
            estimates += own
            if effect.name == "category":
                categories = own
    practice = Summary.of(100 * np.expm1(posterior.of("practice")))
    sentence = f"Each doubling of practice changes time by {common.interval(practice, '%')}."
    if kinds := sorted(categories, key=lambda e: e.mean):
        sentence += f" The slowest category is {kinds[-1].label}, the quickest {kinds[0].label}."
    figures = {
        group: Forest(
            axis,
            [e for e in estimates if e.group == group][: common.MOST_LABELS],
            y_label=group,
            baseline="The average word",
            title=f"Time on a word, by {group.lower()}",
            caption=f"Modelled time, with the condition and the other effects held. {INTERVALS}",
        )
        for group in dict.fromkeys(e.group for e in estimates)
    }
    table = common.estimates_table("Effect", "Change (%)", estimates)
    return Panel("What else takes time", sentence, figures, table)


def _paces(data: Timings, posterior: Posterior, means: dict[str, Floats]) -> list[Pace]:
    """For other sentences and people than these, which adds the doubt about their averages."""
    doubt = sum(
        posterior.variance(effect.spread).mean() / len(effect.labels)
        for effect in posterior.model.effects
        if isinstance(effect.spread, Unknown)
    )
    doubt += posterior.variance(posterior.model.noise).mean() / len(data)
    scatter = float(data.seconds.std() / data.seconds.mean())
    return [
        Pace(name, float(mean.mean()), float(np.sqrt(np.log(mean).var() + doubt)), scatter)
        for name, mean in means.items()
    ]


def _plan(data: Timings, posterior: Posterior) -> dict[str, float]:
    """This data's noise, for planning another study."""
    spreads = {name: float(draws.mean()) for name, draws in posterior.unknowns.items()}
    return {
        "word_noise": spreads["noise"],
        "sentence_noise": spreads.get("trial sd", spreads.get("sentence sd", 0.0)),
        "words_per_sentence": len(data) / len(data.trial),
    }


def _notes(data: Timings) -> list[str]:
    notes = [ON_ITS_OWN] * (len(data.condition) > 2)
    if len(data.annotator) == 1:
        notes.append("With one annotator, the estimates describe that person, and no one else.")
    return notes
