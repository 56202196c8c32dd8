"""The model of accuracy."""

from nuhara.analysis.bayes.sampler import fit
from nuhara.analysis.figures import Forest
from nuhara.analysis.timing.contrasts import kind_of
from nuhara.analysis.timing.data import Timings
from nuhara.analysis.timing.effects import Summary, condition_means
from nuhara.analysis.timing.findings import Panel, Section
from nuhara.analysis.timing.models import accuracy_model
from nuhara.analysis.timing.options import Options
from nuhara.analysis.timing.panels import common
from nuhara.analysis.timing.panels.comparison import CLEARLY, Comparison
from nuhara.progress import Progress


def build(data: Timings, options: Options, progress: Progress) -> Section:
    scored = data.where(lambda row: row.accuracy is not None)
    posterior = fit(accuracy_model(scored), options.seed, options.sampler, progress)
    means = {name: 100 * mean for name, mean in condition_means(posterior).items()}
    main, propagation, aids = Comparison.planned(means, "accuracy")
    threshold_panels, thresholds = main.thresholds()
    estimates = [common.estimate(name, mean, kind_of(name)) for name, mean in means.items()]
    panels = [
        main.versus_baseline("Each condition's effect on accuracy"),
        *threshold_panels,
        *propagation.of_propagation(),
        *aids.of_other_aids(),
        Panel(
            "Accuracy under each condition",
            "The share of decisions that the same people would get right on the same words.",
            {"Accuracy": Forest("Decision accuracy (%)", estimates, None)},
            common.estimates_table("Kind", "Accuracy (%)", estimates),
        ),
    ]
    results = {
        "condition_vs_none": main.against_none(),
        "propagation": propagation.results(),
        "aids": aids.results(),
        "percent_by_condition": {name: Summary.of(mean).json() for name, mean in means.items()},
        "thresholds": thresholds,
    }
    return common.checked(posterior, Section(panels, results, notes=[CLEARLY] * (len(means) > 2)))
