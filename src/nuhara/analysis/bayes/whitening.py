"""A hierarchical model's exact posterior density, in variables that are nearly standard normal.

NUTS then needs few steps. A poor change of variables would only slow it, and bias nothing. The
gradient is written out because PyTensor takes 20 s to compile the one that it derives.
"""

import math
from typing import Any, NamedTuple

import numba
import numpy as np
from scipy import sparse

from nuhara.analysis.bayes.collapsed import Collapsed
from nuhara.analysis.bayes.model import Codes, Effect, Floats, HalfNormal, Model, Unknown

_MOST_JOINT_LABELS = 100
_WELL_KNOWN = 10
"""How many times the data's precision must exceed the prior's."""
_UNKNOWN_STEP = 0.3
"""In logs. Chains start up to one such step from the mode."""
_compiled: Any = numba.njit(cache=True, nogil=True, fastmath={"reassoc", "contract"})


class Whitened(NamedTuple):
    """A model of the gamma or share family. A point has its coefficients, then its unknowns.

    Most coefficients of a group are scaled one by one, about their mean given the group's spread.
    The `joint` ones, which the data fixes and which trade off, then follow from all the others.
    """

    unknowns: Floats
    """Rows: each one's logarithm at the mode, and the scale of its half-normal prior."""
    coefficients: Floats
    """Rows: prior sd (1 if unknown), whether separate, the data's precision, and its pull."""
    spread_of: Codes
    """The unknown that is each coefficient's prior sd, or 0."""
    joint: Codes
    joint_map: Floats
    """Its last column is added as it is."""
    columns: Codes
    multipliers: Floats
    rows: Floats
    """Rows: the linear predictor at the prior mean, and the observation."""
    family: Floats
    """1 for gamma and 0 for share, then the sum of the observations' logarithms."""


def whiten(model: Model) -> Whitened:
    system = Collapsed(model)
    point = system.settle()
    mode, spreads = system.given(point).deviation(), point**2
    places = {unknown: place for place, unknown in enumerate(model.unknowns)}
    spread_of = np.repeat([places.get(e.spread, 0) for e in model.effects], model.sizes)  # type: ignore[arg-type]
    fixed = [1.0 if isinstance(e.spread, Unknown) else e.spread for e in model.effects]
    sd = np.repeat(fixed, model.sizes)
    variance = np.where(spread_of, spreads[spread_of], sd) ** 2
    gram = model.design.T @ (sparse.diags_array(system.weights / spreads[0] ** 2) @ model.design)
    own = gram.diagonal()
    ratios = np.split(own * variance, np.cumsum(model.sizes)[:-1])
    apart = [_is_separate(*each) for each in zip(model.effects, ratios, strict=True)]
    separate = np.repeat(apart, model.sizes)
    joint = np.flatnonzero(~separate)
    cross = sparse.csr_array(gram)[joint].toarray()
    covariance = np.linalg.inv(cross[:, joint] + np.diag(1 / variance[joint]))
    joint_map = -covariance @ (cross * separate)
    offset = mode[joint] - joint_map @ mode
    joint_map[:, joint] = np.linalg.cholesky(covariance)
    precision = np.where(separate, _precision(gram, variance * separate), 1.0)
    is_gamma = model.family == "gamma"
    # A word accepted along with others can have no time of its own.
    seen = np.maximum(model.y, model.y.mean() / 1000) if is_gamma else model.y
    return Whitened(
        np.array([np.log(spreads), [u.scale for u in model.unknowns if isinstance(u, HalfNormal)]]),
        np.array([sd, separate, precision, separate * mode * (1 / variance + precision)]),
        spread_of,
        joint,
        np.ascontiguousarray(np.column_stack([joint_map, offset])),
        np.ascontiguousarray(model.columns),
        np.ascontiguousarray(model.multipliers),
        np.array([model.design @ model.prior_mean, seen]),
        np.array([is_gamma, np.log(seen).sum() if is_gamma else 0.0]),
    )


def restore(model: Whitened, points: Floats) -> tuple[Floats, Floats]:
    """For each point, the coefficients' deviations from their prior means, and the unknowns."""
    sd, separate, precision, pull = model.coefficients
    unknowns = np.exp(model.unknowns[0] + _UNKNOWN_STEP * points[:, sd.size :])
    total = separate / unknowns[:, model.spread_of] ** 2 + precision
    values = pull / total + points[:, : sd.size] / np.sqrt(total)
    values[:, model.joint] = values @ model.joint_map[:, :-1].T + model.joint_map[:, -1]
    return values, unknowns


def _is_separate(effect: Effect, precision_ratios: Floats) -> bool:
    return isinstance(effect.spread, Unknown) and bool(
        len(effect.labels) > _MOST_JOINT_LABELS or np.median(precision_ratios) < _WELL_KNOWN
    )


def _precision(gram: Any, variance: Floats) -> Floats:
    """What the data says of a coefficient, when the finer ones that share its rows are noise."""
    own, shared = gram.diagonal(), sparse.coo_array(gram)
    finer = own[shared.col] < own[shared.row]
    blur = finer * (shared.data / own[shared.row]) ** 2 * variance[shared.col]
    result: Floats = own / (1 + own * np.bincount(shared.row, blur, own.size))
    return result


@_compiled  # type: ignore[untyped-decorator]
def log_density(
    point: Floats,
    unknowns: Floats,
    coefficients: Floats,
    spread_of: Codes,
    joint: Codes,
    joint_map: Floats,
    columns: Codes,
    multipliers: Floats,
    rows: Floats,
    family: Floats,
) -> tuple[Floats, Floats]:
    """Up to a constant, and its gradient. The arguments after the point are a `Whitened`."""
    size, count, total = spread_of.size, unknowns.shape[1], 0.0
    gradient, logs, inverse = np.zeros(size + count), np.zeros(count), np.zeros(count)
    scaled, values, slopes = np.zeros(size), np.zeros(size), np.zeros(size)
    prior, width = np.zeros(size), np.zeros(size)
    for k in range(count):  # Half-normal priors, with the Jacobian of the logarithm.
        logs[k] = unknowns[0, k] + _UNKNOWN_STEP * point[size + k]
        inverse[k] = math.exp(-2 * logs[k])
        square = math.exp(2 * logs[k]) / (unknowns[1, k] * unknowns[1, k])
        total += logs[k] - square / 2
        gradient[size + k] = 1 - square
    for j in range(size):
        sd = coefficients[0, j]
        prior[j] = inverse[spread_of[j]] if spread_of[j] else 1 / (sd * sd)
        width[j] = 1 / math.sqrt(coefficients[1, j] * prior[j] + coefficients[2, j])
        scaled[j] = values[j] = (coefficients[3, j] * width[j] + point[j]) * width[j]
    for i in range(joint.size):
        value = joint_map[i, size]
        for j in range(size):
            value += joint_map[i, j] * scaled[j]
        values[joint[i]] = value

    # A share of an unknown number of decisions has only a quasi-likelihood. That cannot estimate
    # its own dispersion, which is taken from the Pearson residuals instead.
    shape, fit = inverse[0] if family[0] else math.exp(-2 * unknowns[0, 0]), family[1]
    for row in range(rows.shape[1]):
        linear, seen = rows[0, row], rows[1, row]
        for e in range(columns.shape[1]):
            linear += values[np.uint64(columns[row, e])] * multipliers[row, e]
        reciprocal = math.exp(-linear)
        if family[0]:
            fit -= linear + seen * reciprocal
            slope = shape * (seen * reciprocal - 1)
        else:
            fit += (seen - 1) * linear - math.log(1 + reciprocal)
            slope = shape * (seen - 1 / (1 + reciprocal))
        for e in range(columns.shape[1]):
            slopes[np.uint64(columns[row, e])] += slope * multipliers[row, e]
    total += shape * fit
    if family[0]:
        total += rows.shape[1] * (shape * math.log(shape) - math.lgamma(shape))
        digamma = (math.lgamma(shape * 1.00001) - math.lgamma(shape * 0.99999)) / (2e-5 * shape)
        gradient[size] -= 2 * shape * (fit + rows.shape[1] * (math.log(shape) + 1 - digamma))

    for j in range(size):  # Normal priors, with the Jacobian of the scaling.
        square = prior[j] * values[j] * values[j]
        total += math.log(width[j]) - square / 2
        slopes[j] -= prior[j] * values[j]
        gradient[j] = coefficients[1, j] * slopes[j]
        if spread_of[j]:
            total -= logs[spread_of[j]]
            gradient[size + spread_of[j]] += square - 1
    for i in range(joint.size):
        slope = slopes[joint[i]]
        for j in range(size):
            gradient[j] += joint_map[i, j] * slope
    for j in range(size):
        widening = coefficients[1, j] * prior[j] * width[j] * width[j]
        moved = 2 * scaled[j] - point[j] * width[j]
        gradient[size + spread_of[j]] += widening * (1 + gradient[j] * moved)
        gradient[j] *= width[j]
    for k in range(count):
        gradient[size + k] *= _UNKNOWN_STEP
    return np.asarray(total), gradient
