"""The published word model."""

from dataclasses import asdict, replace

from nuhara.analysis.bayes.model import Posterior
from nuhara.analysis.bayes.sampler import fit
from nuhara.analysis.figures import CONDITION_KEY, INTERVALS, Figure, Forest, number
from nuhara.analysis.timing.contrasts import kind_of
from nuhara.analysis.timing.data import Timings
from nuhara.analysis.timing.effects import Summary
from nuhara.analysis.timing.findings import Panel, Section
from nuhara.analysis.timing.models import additive_model
from nuhara.analysis.timing.options import Options
from nuhara.analysis.timing.panels import common
from nuhara.analysis.timing.panels.comparison import Comparison
from nuhara.analysis.timing.panels.grids import cell, grid_table
from nuhara.analysis.timing.prediction import Predictor
from nuhara.analysis.timing.saved_posterior import SavedPosterior
from nuhara.errors import NuharaError
from nuhara.progress import Progress
from nuhara.study.timing_table import ConditionLabel

_MEASURE = "seconds a word"
_WITHOUT_LINKS = "This is the word model of Felt (2012), and leaves out the time that links take."
_SUITED_SECONDS = (20, 250)
_FEW_WORDS = 10
_SURE = 0.95


def build(data: Timings, options: Options, progress: Progress) -> Section:
    model, used = additive_model(data), [data.fingerprint]
    includes_away = any(row.includes_away for row in data.rows)
    if options.earlier:
        includes_away |= bool(options.earlier.may_include_away)
        if {data.fingerprint, data.with_further().fingerprint} & set(options.earlier.data_used):
            raise NuharaError(
                "The earlier round already holds this same data, which would count twice. "
                "Choose the posterior of other data, or the published priors."
            )
        model, used = options.earlier.as_prior_of(model), [*options.earlier.data_used, *used]
    posterior = fit(model, options.seed, options.sampler, progress)
    draws = dict(zip(model.effect("condition").labels, posterior.of("condition").T, strict=True))
    effects = {name: draws[name] for name in sorted(draws, key=ConditionLabel.parse)}
    main, propagation, aids = Comparison.planned(effects, _MEASURE, _WITHOUT_LINKS)
    panels = [
        main.versus_baseline("Conditions in the published word model, apart from links"),
        *(_thesis_grid(main) if "none" in effects else []),
        *(
            replace(
                panel,
                title="Propagation in the published word model, apart from links",
                sentence=f"{_WITHOUT_LINKS} {panel.sentence}",
            )
            for panel in propagation.of_propagation()
        ),
        *aids.of_other_aids(),
        _effects_panel(posterior),
        common.predictive_panel(posterior, data.seconds, options.seed),
    ]
    results = {
        "condition_vs_none": main.against_none(),
        "propagation": propagation.results(),
        "aids": aids.results(),
        "effects": {
            effect.name: {
                label: Summary.of(column).json()
                for label, column in zip(effect.labels, posterior.of(effect.name).T, strict=True)
            }
            for effect in model.effects
        },
        "variance": Summary.of(posterior.variance(model.noise)).json(),
    }
    kept = {
        "predictor": asdict(Predictor.of(posterior)),
        "round": asdict(SavedPosterior.after(posterior, used, includes_away)),
    }
    return common.checked(posterior, Section(panels, results, kept, _notes(data, options)))


def _thesis_grid(against_none: Comparison) -> list[Panel]:
    grid: dict[tuple[str, ...], dict[str, str]] = {}
    for name, change in against_none.changes.items():
        if (label := ConditionLabel.parse(name)).level and not label.extras:
            faster = against_none.probability(name)
            marked = cell(float(change.mean()), "*" * (max(faster, 1 - faster) > _SURE))
            grid.setdefault((kind_of(name),), {})[str(label.level)] = marked
    sentence = (
        "The posterior mean of each condition's seconds a word less those with no suggestions, by "
        "the accuracy of the suggestions. * has that sign with a probability over 0.95."
    )
    table = grid_table(("Condition",), grid)
    return [Panel("Table 4.2: the Bayesian analysis of time", sentence, table=table)] * bool(grid)


def _effects_panel(posterior: Posterior) -> Panel:
    figures: dict[str, Figure] = {}
    estimates, axis = [], "Seconds added to a word"
    for effect in (*posterior.model.effects[1:], posterior.model.effects[0]):
        name = effect.name.capitalize()
        draws = dict(zip(effect.labels, posterior.of(effect.name).T, strict=True))
        own = [common.estimate(label, column, name) for label, column in draws.items()]
        estimates += own
        about = f"The seconds that “{effect.name}” adds to a word in the word model of Felt (2012)."
        about += f" {CONDITION_KEY}" * (effect.name == "condition")
        words = {"title": f"Published word model: {effect.name}", "baseline": "No effect"}
        figures[name] = Forest(
            axis, own[: common.MOST_LABELS], 0.0, name, caption=f"{about} {INTERVALS}", **words
        )
        figures[f"{name}, densities"] = common.densities(
            axis, draws, 0.0, caption=f"{about} Each curve is a posterior density.", **words
        )
    shown, clicked = (
        common.interval(Summary.of(posterior.of(name) @ [-1, 1]), " s")
        for name in ("links shown", "links clicked")
    )
    sentence = f"Showing links changes a word's time by {shown}, and clicking one by {clicked}."
    if not posterior.model.effect("links shown").codes.any():
        sentence = "The seconds that each effect adds; no links were shown in this data."
    table = common.estimates_table("Effect", "Seconds", estimates)
    return Panel("Every effect's posterior", sentence, figures, table)


def _notes(data: Timings, options: Options) -> list[str]:
    notes = [
        common.replication_note("the word model in Felt's thesis (2012), chapter 4"),
        "This model treats words as independent. Where the words of a sentence go fast or slowly "
        "together, its intervals are too narrow.",
    ]
    if options.earlier:
        prior = "The prior is the posterior of an earlier round."
        if options.earlier.may_include_away:
            prior += " Time away was not recorded in it, if Nuhara's first release timed it."
        return [prior, *notes]
    if not _SUITED_SECONDS[0] <= data.seconds.mean() <= _SUITED_SECONDS[1]:
        notes.append(
            f"The published priors expect about 90 s a word, and these took "
            f"{number(data.seconds.mean())} s. Trust the default model instead."
        )
    if data.condition.counts.min() < _FEW_WORDS:
        notes.append(
            f"Where a condition has under {_FEW_WORDS} words, its estimate is mostly prior."
        )
    return notes
