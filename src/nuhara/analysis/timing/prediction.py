"""The time that any annotator would take on a word of any category, under any condition."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from nuhara.analysis.bayes.model import Floats, Posterior, Unknown
from nuhara.analysis.figures import number
from nuhara.analysis.timing.effects import Summary, level_shift
from nuhara.errors import NuharaError

CHOICES = ("annotator", "category", "condition")
ANY = "any"
_DRAWS = 500


@dataclass(frozen=True, slots=True)
class Prediction:
    mean: Summary
    word: Summary
    """The spread of single words."""

    def sentence(self) -> str:
        return (
            f"{number(self.mean.mean)} s a word on average (95% interval {number(self.mean.low)} "
            f"to {number(self.mean.high)}). Of single words, 95% would take from "
            f"{number(max(self.word.low, 0))} to {number(self.word.high)} s."
        )


@dataclass(frozen=True, slots=True)
class Predictor:
    """A few hundred draws of just what predictions need, so that they can be cached."""

    multiplies: bool
    base: Sequence[float]
    noise: Sequence[float]
    unexplained: float
    """The spread between words that their annotator, category and condition leave."""
    effects: Mapping[str, Mapping[str, Sequence[float]]]
    shares: Mapping[str, Sequence[float]]
    """Of the words, for each label of each effect."""

    @classmethod
    def of(cls, posterior: Posterior) -> "Predictor":
        model, draws = posterior.model, posterior.thinned(_DRAWS)
        multiplies, condition = model.family == "gamma", model.effect("condition")
        parts = {effect.name: posterior.of(effect.name)[draws] for effect in model.effects}
        noise = np.sqrt(posterior.variance(model.noise))[draws]
        base, rest = np.zeros(noise.size), np.zeros(model.y.size)
        doubtful = np.zeros(model.y.size)
        for effect in (e for e in model.effects if e.name not in CHOICES):
            x = np.broadcast_to(effect.x, model.y.size)
            if effect.name.startswith("links"):
                # Links come as often as they did under each condition.
                met = np.zeros((len(effect.labels), len(condition.labels)))
                np.add.at(met, (effect.codes, condition.codes), 1)
                met[0] += met.sum(axis=0) == 0
                parts["condition"] += parts[effect.name] @ (met / met.sum(axis=0))
            else:
                base += (
                    parts[effect.name] @ np.bincount(effect.codes, x, len(effect.labels)) / x.size
                )
                rest += parts[effect.name].mean(axis=0)[effect.codes] * x
                if isinstance(effect.spread, Unknown):
                    # The means of a group's effects are shrunken, and spread less than the effects.
                    doubtful += parts[effect.name].var(axis=0)[effect.codes]
        if multiplies:
            base += np.log(np.exp(rest - rest.mean()).mean())
            base += level_shift(posterior, posterior.mean_linear())
        effects, all_shares = {}, {}
        for effect in (e for e in model.effects if e.name in CHOICES):
            own = parts[effect.name]
            shares = np.bincount(effect.codes, minlength=len(effect.labels)) / model.y.size
            all_shares[effect.name] = shares.tolist()
            average = np.log(np.exp(own) @ shares) if multiplies else own @ shares
            effects[effect.name] = {ANY: _brief(average)} | {
                label: _brief(column) for label, column in zip(effect.labels, own.T, strict=True)
            }
        unexplained = float(np.sqrt(rest.var() + doubtful.mean()))
        return cls(multiplies, _brief(base), _brief(noise), unexplained, effects, all_shares)

    def predict(self, **chosen: str) -> Prediction:
        """Name an `annotator`, `category` or `condition`. What is not named is averaged over."""
        rng, noise, linear = np.random.default_rng(0), np.array(self.noise), np.array(self.base)
        shape = (40, linear.size)
        word = linear + self.unexplained * rng.standard_normal(shape)
        for name, levels in self.effects.items():
            if (label := chosen.get(name, ANY)) not in levels:
                raise NuharaError(
                    f"The data has no {name} {label!r}. Choose one of: {', '.join(levels)}."
                )
            linear += levels[label]
            if label == ANY:
                # A single word has one annotator, category and condition, and not their average.
                each = np.array(list(levels.values())[-len(self.shares[name]) :])
                met = rng.choice(len(each), shape, p=self.shares[name])
                word += each[met, np.arange(linear.size)]
            else:
                word += levels[label]
        if not self.multiplies:
            return Prediction(Summary.of(linear), Summary.of(rng.normal(word, noise)))
        word = np.exp(word - self.unexplained**2 / 2) * rng.gamma(noise**-2, noise**2, shape)
        return Prediction(Summary.of(np.exp(linear)), Summary.of(word))


def _brief(draws: Floats) -> list[float]:
    result: list[float] = draws.round(4).tolist()
    return result
