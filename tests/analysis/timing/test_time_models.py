from dataclasses import replace

import numpy as np
import pytest

from nuhara.analysis.bayes import diagnostics
from nuhara.analysis.bayes.sampler import fit
from nuhara.analysis.timing.data import Timings
from nuhara.analysis.timing.effects import condition_means
from nuhara.analysis.timing.models import default_model
from nuhara.analysis.timing.options import Options
from nuhara.analysis.timing.prediction import Predictor
from nuhara.analysis.timing.saved_posterior import SavedPosterior
from nuhara.analysis.timing.sections import TITLES, analyse
from nuhara.analysis.timing.simulation import LEVELS, Scenario, simulate
from nuhara.errors import NuharaError
from nuhara.study.timing_table import TimingRow

# Felt (2012), Table 4.2: seconds a word against none.
TABLE_4_2 = dict(
    zip(map(str, (*LEVELS, 100)), [5.6, -1.9, 10.8, 7.9, -3.2, -14.7, -7.1, -20], strict=True)
) | dict(
    zip((f"{n}+cp" for n in LEVELS), [-13.8, -3.7, -6.3, -13, -12.3, -10.8, -20.2], strict=True)
)
THREE = Scenario(6, 18, 80, extra_words=0, time_effects={"none": 0, "58+cp": -0.1, "90": -0.5})


def effects(rows, key="speed", **options):
    return analyse(Timings(rows), key, Options(**options)).results["condition_vs_none"]


@pytest.mark.parametrize("key", ["additive", "speed"])
def test_the_published_effects_are_recovered_from_data_simulated_with_them(key):
    rng, rows = np.random.default_rng(5), simulate(Scenario(32, extra_words=0)).rows
    times = [rng.gamma(16, (90 + TABLE_4_2.get(row.condition, 0)) / 16) for row in rows]
    found = effects([replace(r, seconds=s) for r, s in zip(rows, times, strict=True)], key)
    assert found.keys() == TABLE_4_2.keys()
    for name, truth in TABLE_4_2.items():
        assert found[name]["sd"] < 2.5
        assert found[name]["mean"] == pytest.approx(truth, abs=3 * found[name]["sd"])


def test_the_default_model_suits_any_scale_of_time():
    rows = simulate(THREE).rows
    slow, quick = effects(rows), effects([replace(r, seconds=r.seconds / 30) for r in rows])
    for name, found in slow.items():
        assert 30 * quick[name]["mean"] == pytest.approx(found["mean"], abs=0.1 * found["sd"])
        assert 30 * quick[name]["sd"] == pytest.approx(found["sd"], rel=0.1)


def test_only_the_default_model_charges_links_to_the_condition():
    costly = replace(THREE, participants=24, time_effects={"none": 0, "58+cp": 0}, link_cost=1.0)
    rows = simulate(costly).rows
    total, apart = effects(rows)["58+cp"], effects(rows, "additive")["58+cp"]
    assert total["low"] < 18 < total["high"]
    assert total["percent"]["mean"] == pytest.approx(30, abs=8)
    assert apart["mean"] == pytest.approx(0, abs=5)


def test_a_condition_that_only_spreads_the_times_saves_nothing():
    """A log-normal model would find a saving of 40%."""
    rows = simulate(replace(THREE, participants=24, time_effects={"none": 0, "58": 0})).rows
    factors = np.random.default_rng(0).choice([0.2, 1.8], len(rows))
    rows = [
        replace(r, seconds=r.seconds * f) if r.condition == "58" else r
        for r, f in zip(rows, factors, strict=True)
    ]
    assert effects(rows)["58"]["percent"]["mean"] == pytest.approx(0, abs=10)


@pytest.mark.parametrize(("noise", "least", "most"), [(0.2, 1, 1.02), (1.3, 1.06, 1.2)])
def test_the_more_skewed_the_times_the_more_an_interval_is_widened(noise, least, most):
    rows = simulate(replace(THREE, word_noise=noise)).rows
    posterior = fit(default_model(Timings(rows)), draws=200)
    means, drawn = condition_means(posterior), posterior.of("condition")
    widening = np.log(means["90"] / means["none"]).std() / (drawn[:, -1] - drawn[:, 0]).std()
    assert least < widening < most


def test_a_forgotten_break_is_capped_and_reported():
    rows = simulate(THREE).rows
    at = next(index for index, row in enumerate(rows) if row.condition == "90")
    broken = analyse(
        Timings([*rows[:at], replace(rows[at], seconds=7200.0), *rows[at + 1 :]]), "speed"
    )
    clean = effects(rows)["90"]
    assert broken.results["condition_vs_none"]["90"]["mean"] == pytest.approx(
        clean["mean"], abs=clean["sd"]
    )
    assert any("break: 1." in note for note in broken.notes)


def test_accuracy_effects_are_recovered_in_points():
    study = simulate(replace(THREE, participants=18, accuracy_effects={"58+cp": -0.6, "90": 1.0}))
    for name, found in effects(study.rows, "accuracy").items():
        truth = 100 * (study.accuracy[name] - study.accuracy["none"])
        assert found["clear"]
        assert found["mean"] == pytest.approx(truth, abs=3 * found["sd"])


def test_aids_are_compared_with_the_same_condition_without_them():
    design = {"none": 0, "90": -0.3, "90+ranked": -0.8, "90+dict60": -0.3}
    aids = analyse(Timings(simulate(replace(THREE, time_effects=design)).rows), "speed").results[
        "aids"
    ]
    assert {name: found["clear"] for name, found in aids.items()} == {
        "90+dict60 against 90": False,
        "90+ranked against 90": True,
    }


@pytest.mark.parametrize("key", ["additive", "speed"])
def test_predictions_follow_the_means_in_the_data(key):
    rows = simulate(THREE).rows
    predictor = Predictor(**analyse(Timings(rows), key).kept["predictor"])
    for chosen in ({}, {"annotator": "P03"}, {"category": "verb"}, {"condition": "90"}):
        own = [r.seconds for r in rows if all(getattr(r, k) == v for k, v in chosen.items())]
        found = predictor.predict(**chosen)
        assert found.mean.mean == pytest.approx(np.mean(own), rel=0.1)
        assert np.mean([found.word.low < s < found.word.high for s in own]) > 0.8
    with pytest.raises(NuharaError, match=r"no annotator 'P99'.*P01"):
        predictor.predict(annotator="P99")


@pytest.mark.parametrize(("key", "goes_below_zero"), [("additive", True), ("speed", False)])
def test_the_posterior_predictive_covers_the_data_and_owns_up_to_negative_times(
    key, goes_below_zero
):
    panels = analyse(Timings(simulate(THREE).rows), key).panels
    [said] = [each.sentence for each in panels if each.title == "The model against the data"]
    assert 90 <= int(said.partition("%")[0]) <= 98
    assert ("below zero" in said) == goes_below_zero


def test_two_rounds_give_what_all_the_data_gives_at_once(tmp_path):
    rows = simulate(THREE).rows
    first, second = (
        [r for r in rows if (r.condition == "none" or r.sentence < "S09") == early]
        for early in (True, False)
    )
    SavedPosterior(**analyse(Timings(first), "additive").kept["round"]).save(
        path := tmp_path / "r.json"
    )
    chained = effects(second, "additive", earlier=SavedPosterior.load(path))
    for name, whole in effects(rows, "additive").items():
        assert chained[name]["mean"] == pytest.approx(whole["mean"], abs=0.2 * whole["sd"])
        assert chained[name]["sd"] == pytest.approx(whole["sd"], rel=0.12)
    with pytest.raises(NuharaError, match="count twice"):
        effects(first, "additive", earlier=SavedPosterior.load(path))


@pytest.mark.parametrize(
    ("text", "cause"),
    [('{"format": 3}', "newer"), ("[]", "damaged"), ('{"format": 1, "mean": []}', "damaged")],
)
def test_a_bad_posterior_file_is_refused(tmp_path, text, cause):
    (path := tmp_path / "r.json").write_text(text)
    with pytest.raises(NuharaError, match=cause):
        SavedPosterior.load(path)


def test_the_sentence_models_find_length_and_annotator_but_no_carry_over():
    results = analyse(Timings(simulate(seed=2).rows), "sentences").results
    evidence = {name: m["log_evidence"] for name, m in results["scaled"]["models"].items()}
    assert evidence["αβ"] < evidence["αβδ"] < evidence["αβδθ"] > evidence["αβδθγ"] - 3
    assert all(m["chi_square_exceeds"] > 0.9 for m in results["printed"]["models"].values())
    assert results["scaled"]["condition_vs_none"]["100"]["high"] < 0


def test_a_fit_that_has_not_converged_draws_no_conclusion(monkeypatch):
    monkeypatch.setattr(diagnostics, "SMALLEST_SAMPLE", 10**6)
    section = analyse(Timings(simulate(THREE).rows), "speed")
    assert section.results["converged"] is False
    assert all(panel.warning and "not converged" in panel.sentence for panel in section.panels)
    assert not section.kept


def test_a_result_is_cached_until_the_data_changes():
    rows, stages = simulate(THREE).rows, []

    def run(rows):
        stages.clear()
        return analyse(Timings(rows), "speed", progress=lambda stage, _: stages.append(stage))

    first = run(rows)
    assert set(stages) == {TITLES["speed"]}
    again = run(list(rows))
    assert (stages, again.results, again.panels[0].sentence) == (
        [],
        first.results,
        first.panels[0].sentence,
    )
    assert run([replace(rows[0], seconds=1.0), *rows[1:]]).results != first.results


@pytest.mark.parametrize("apart", [1, 3])
def test_the_range_for_any_annotator_holds_95_in_100_words(apart):
    rows = simulate(Scenario(extra_words=0)).rows
    rows = [replace(r, seconds=r.seconds * apart ** (int(r.annotator[1:]) % 2)) for r in rows]
    predictor = Predictor(**analyse(Timings(rows), "speed").kept["predictor"])
    for chosen in ({}, {"category": "noun"}):
        own = [r.seconds for r in rows if all(getattr(r, k) == v for k, v in chosen.items())]
        word = predictor.predict(**chosen).word
        assert np.mean([word.low < s < word.high for s in own]) == pytest.approx(0.95, abs=0.025)


@pytest.mark.parametrize(("phase", "later"), [("extra", 3.0), ("main", 10.0)])
def test_a_quick_person_who_works_on_alone_is_no_trend(phase, later):
    work = [("slow", n, 50.0, "main") for n in range(12)]
    work += [("quick", n, 10.0, "main") for n in range(12)]
    work += [("quick", n, later, phase) for n in range(12, 30)]
    rows = [TimingRow(who, str(n), 0, "none", "noun", s, phase=p) for who, n, s, p in work]
    section = analyse(Timings(rows), "trends")
    [line] = section.panels[0].figures["By sentences done"].series
    assert line.y == pytest.approx([line.y[0]] * len(line.y), rel=0.01)
    assert section.results["change_percent"]["mean"] == pytest.approx(0, abs=0.1)
