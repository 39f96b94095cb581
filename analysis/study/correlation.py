"""Whether a score is high on the documents where judges accept much: Pearson's r."""

import numpy as np

from analysis.study.intervals import MIN_DOCUMENTS, Clusters, Estimate
from analysis.tables import Interval

_FLAT = 1e-12  # a sum of squares this small is rounding


def correlation(clusters: Clusters, totals: np.ndarray, verdicts: np.ndarray) -> Estimate:
    """Between two means over each document's `verdicts`. `totals` has a row for each, and a column a review.

    There is no value where either is constant, or on so few documents that any value would come by chance.
    """
    used = verdicts > 0
    document = np.unique(clusters.document[used], return_inverse=True)[1]
    totals, verdicts, sizes = totals[:, used], verdicts[used], np.bincount(document, verdicts[used])
    if len(sizes) < MIN_DOCUMENTS:
        return Estimate(None)
    means = np.array([np.bincount(document, each) / sizes for each in totals])
    centred = means - means.mean(axis=1, keepdims=True)
    value = float(_pearson(*_products(centred).sum(axis=1)))
    if np.isnan(value):
        return Estimate(None)
    influences, weights = np.zeros((2, len(used)))
    weights[used] = verdicts / sizes[document]
    with np.errstate(divide="ignore", invalid="ignore"):
        own = (_gradient(centred, value)[:, document] * (totals / verdicts - means[:, document])).sum(axis=0)
        influences[used] = weights[used] * (_jackknife(centred)[document] + own)
    return Estimate(value, _interval(clusters, value, influences, weights / len(sizes)))


def _interval(
    clusters: Clusters, value: float, influences: np.ndarray, weights: np.ndarray
) -> Interval | None:
    """Made for Fisher's z. There is none if the correlation is perfect, or rests on one document."""
    if abs(value) > 1 - _FLAT or not np.isfinite(influences).all():
        return None
    fit = clusters.linearised(float(np.arctanh(value)), influences, weights)
    bounds = fit.as_mean().interval if fit else None
    return bounds and Interval(*np.tanh(bounds).tolist())


def _products(centred: np.ndarray) -> np.ndarray:
    x, y = centred
    return np.array([x * y, x * x, y * y])


def _pearson(xy: np.ndarray, xx: np.ndarray, yy: np.ndarray) -> np.ndarray:
    return np.clip(xy / np.sqrt(np.where(np.minimum(xx, yy) > _FLAT, xx * yy, np.nan)), -1, 1)


def _jackknife(centred: np.ndarray) -> np.ndarray:
    """How far each document moves z."""
    products, count = _products(centred), centred.shape[1]
    without = np.arctanh(_pearson(*(products.sum(axis=1, keepdims=True) - products * count / (count - 1))))
    return (without.mean() - without) * (count - 1) / count


def _gradient(centred: np.ndarray, value: float) -> np.ndarray:
    """Of z, by each document's two means. It shares a document's influence among its judges."""
    norms = np.linalg.norm(centred, axis=1, keepdims=True)
    unit = centred / norms
    return (unit[::-1] - value * unit) / norms / (1 - value**2)
