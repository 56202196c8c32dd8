"""The word model's posterior after one round of data, as the prior for the next."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import numpy as np

from nuhara.analysis.bayes.model import Gamma, JointNormal, Model, Posterior
from nuhara.corpus.formats.errors import reading
from nuhara.errors import NuharaError
from nuhara.files import replacing

FORMAT_VERSION = 2
_EFFECTS = {
    "offset",
    "annotator",
    "condition",
    "category",
    "position",
    "links shown",
    "links clicked",
}


@dataclass(frozen=True, slots=True)
class SavedPosterior:
    """The effects as one normal distribution, and the variance as a gamma, matched in moments."""

    names: Sequence[Sequence[str]]
    """The effect and the label of each coefficient."""
    mean: Sequence[float]
    covariance: Sequence[Sequence[float]]
    variance_shape: float
    variance_scale: float
    data_used: Sequence[str]
    may_include_away: bool = True
    """Format 1 does not say, and is from the release that did not record time away."""

    @classmethod
    def after(
        cls, posterior: Posterior, data_used: Sequence[str], may_include_away: bool
    ) -> "SavedPosterior":
        variance = posterior.variance(posterior.model.noise)
        return cls(
            [list(name) for name in _names(posterior.model)],
            posterior.coefficients.mean(axis=0).tolist(),
            np.cov(posterior.coefficients.T).tolist(),
            float(variance.mean() ** 2 / variance.var()),
            float(variance.var() / variance.mean()),
            data_used,
            may_include_away,
        )

    def as_prior_of(self, model: Model) -> Model:
        """Labels that are new keep their own prior. Those that only this round had are carried."""
        effects = []
        for effect in model.effects:
            earlier = [label for name, label in self.names if name == effect.name]
            effects.append(replace(effect, labels=list(dict.fromkeys([*effect.labels, *earlier]))))
        model = replace(model, effects=effects)
        places = {name: place for place, name in enumerate(_names(model))}
        known = [places[name, label] for name, label in self.names]
        mean = model.prior_mean.copy()
        covariance = np.diag(
            np.repeat(np.array([e.spread for e in effects], float), model.sizes) ** 2
        )
        mean[known], covariance[np.ix_(known, known)] = self.mean, self.covariance
        noise = Gamma(model.noise.name, self.variance_shape, self.variance_scale)
        return replace(model, noise=noise, joint_prior=JointNormal(mean, covariance))

    def save(self, path: Path) -> None:
        with replacing(path) as draft:
            draft.write_text(
                json.dumps({"format": FORMAT_VERSION} | asdict(self)), encoding="utf-8"
            )

    @classmethod
    def load(cls, path: Path) -> "SavedPosterior":
        with reading(path):
            text = path.read_text(encoding="utf-8-sig")
        try:
            content = json.loads(text)
            if content.pop("format") > FORMAT_VERSION:
                raise NuharaError(f"{path.name} is from a newer Nuhara. Update Nuhara to use it.")
            found = cls(**content)
            found._check()
        except (ValueError, TypeError, KeyError, AttributeError) as error:
            raise NuharaError(
                f"{path.name} is not a saved posterior, or is damaged. Save it again from the "
                "published word model of the earlier round."
            ) from error
        return found

    def _check(self) -> None:
        size, root = len(self.names), np.linalg.cholesky(np.array(self.covariance, dtype=float))
        numbers = np.array([*self.mean, *root.diagonal(), self.variance_shape, self.variance_scale])
        sound = numbers.size == 2 * size + 2 and len(root) == size and np.isfinite(numbers).all()
        named = all(name in _EFFECTS and isinstance(of, str) for name, of in self.names)
        if not (sound and named and (numbers[-2:] > 0).all() and isinstance(self.data_used, list)):
            raise ValueError("not a posterior of the word model")


def _names(model: Model) -> list[tuple[str, str]]:
    return [(effect.name, label) for effect in model.effects for label in effect.labels]
