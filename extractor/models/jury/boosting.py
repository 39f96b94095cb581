"""Grows trees with LightGBM's LambdaRank. Nothing else in the model needs LightGBM."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from extractor.errors import ModelError
from extractor.models.jury.layout import Array, Features, matrix
from extractor.models.jury.trees import Trees

_SHARED = {
    "objective": "lambdarank",
    "lambdarank_truncation_level": 15,
    "metric": "ndcg",
    "eval_at": [10],
    "feature_fraction": 0.3,
    "max_bin": 63,
    "use_missing": False,
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 1,
    "verbose": -1,
}
_GENERAL = {"learning_rate": 0.06, "num_leaves": 40, "max_depth": 8, "min_data_in_leaf": 50, "lambda_l2": 5}
_CORRECTION = {"learning_rate": 0.1, "num_leaves": 15, "max_depth": 6, "min_data_in_leaf": 8, "lambda_l2": 5}
_GENERAL_TREES = 350
_MOST_CORRECTION_TREES = 120
_PATIENCE = 15
_FOLDS = 3


@dataclass(frozen=True)
class Query:
    """The candidates of one document that are ranked against each other."""

    names: list[str]
    rows: Array
    labels: Array
    weights: Array
    start: Array  # the scores that the new trees add to

    @classmethod
    def of(
        cls, features: Features, chosen: Array, kept: Array, weight: float = 1, start: Array | None = None
    ) -> "Query":
        start = np.zeros(len(kept)) if start is None else start
        rows = matrix(features, features)[kept]
        return cls(list(features), rows, chosen[kept], np.full(len(rows), weight), start[kept])


class Booster:
    def __init__(self, queries: list[Query], seed: int) -> None:
        self._lightgbm = _import_lightgbm()
        self._parameters = {**_SHARED, "seed": seed}
        self._sizes = [len(query.rows) for query in queries]
        weights = np.concatenate([query.weights for query in queries])
        self._data = self._lightgbm.Dataset(
            np.concatenate([query.rows for query in queries]),
            label=np.concatenate([query.labels for query in queries]),
            weight=weights / weights.mean(),
            init_score=np.concatenate([query.start for query in queries]),
            group=self._sizes,
            feature_name=queries[0].names,
            params={**self._parameters, "feature_pre_filter": False},
        )

    def general(self) -> Trees:
        return self._grow(_GENERAL, _GENERAL_TREES)

    def correction(self) -> Trees:
        """Only as many trees as still help on documents that they were not grown on."""
        if len(self._sizes) < _FOLDS:
            return self._grow(_CORRECTION, 1)
        fold = (np.arange(len(self._sizes)) % _FOLDS).repeat(self._sizes)
        history = self._lightgbm.cv(
            self._parameters | _CORRECTION,
            self._data,
            _MOST_CORRECTION_TREES,
            folds=[(np.flatnonzero(fold != own), np.flatnonzero(fold == own)) for own in range(_FOLDS)],
            callbacks=[self._lightgbm.early_stopping(_PATIENCE, verbose=False)],
        )
        return self._grow(_CORRECTION, len(history["valid ndcg@10-mean"]))

    def _grow(self, parameters: dict[str, float], trees: int) -> Trees:
        return Trees.from_lightgbm(self._lightgbm.train(self._parameters | parameters, self._data, trees))


def _import_lightgbm() -> Any:
    try:
        import lightgbm
    except ImportError as error:
        raise ModelError(
            "Training jury needs LightGBM, which is not installed; ranking does not. Install it with "
            "`pip install lightgbm`. Windows on ARM has no wheel of it: there, use an x64 Python, or train "
            "on another machine and copy the model's folder."
        ) from error
    except OSError as error:
        raise ModelError(
            f"LightGBM, which trains jury, cannot start ({error}). Install OpenMP: libgomp1 on Debian, "
            "libomp with Homebrew."
        ) from error
    return lightgbm
