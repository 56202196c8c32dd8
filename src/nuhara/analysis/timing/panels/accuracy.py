"""The model of accuracy."""

from dataclasses import asdict

from nuhara.analysis.bayes.sampler import fit
from nuhara.analysis.figures import CONDITION_KEY, INTERVALS, Forest
from nuhara.analysis.timing.contrasts import kind_of
from nuhara.analysis.timing.curve import ConditionEstimates
from nuhara.analysis.timing.data import Timings
from nuhara.analysis.timing.effects import Summary, condition_means
from nuhara.analysis.timing.findings import Panel, Section
from nuhara.analysis.timing.models import accuracy_model
from nuhara.analysis.timing.options import Options
from nuhara.analysis.timing.panels import common
from nuhara.analysis.timing.panels.comparison import ON_ITS_OWN, Comparison
from nuhara.analysis.timing.verdicts import judge
from nuhara.progress import Progress


def build(data: Timings, options: Options, progress: Progress) -> Section:
    scored = data.where(lambda row: row.accuracy is not None)
    posterior = fit(accuracy_model(scored), options.seed, options.sampler, progress)
    means = {name: 100 * mean for name, mean in condition_means(posterior).items()}
    main, propagation, aids = Comparison.planned(means, "accuracy")
    separate = ConditionEstimates.of(means, is_time=False)
    estimates = [common.estimate(name, mean, kind_of(name)) for name, mean in means.items()]
    caption = f"The annotators' modelled accuracy. {INTERVALS} {CONDITION_KEY}"
    panels = [
        main.versus_baseline("Each condition's effect on accuracy"),
        *propagation.of_propagation(),
        *aids.of_other_aids(),
        Panel(
            "Accuracy under each condition",
            "The share of decisions that the same people would get right on the same words.",
            {"Accuracy": Forest("Decision accuracy (%)", estimates, None, caption=caption)},
            common.estimates_table("Kind", "Accuracy (%)", estimates),
        ),
    ]
    results = {
        "condition_vs_none": main.against_none(),
        "propagation": propagation.results(),
        "aids": aids.results(),
        "percent_by_condition": {name: Summary.of(mean).json() for name, mean in means.items()},
        "thresholds": judge(separate).thresholds(),
    }
    notes = [common.sampler_note(posterior.sampler, options.sampler == "pymc")]
    notes += [ON_ITS_OWN] * (len(means) > 2)
    kept = {"estimates": asdict(separate)}
    return common.checked(posterior, Section(panels, results, kept, notes))
