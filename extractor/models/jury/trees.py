"""Boosted trees as plain arrays. LightGBM grows them; ranking needs NumPy alone."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from extractor.models.jury.layout import Array, Features, matrix


@dataclass(frozen=True)
class Trees:
    """One entry a node. A node's children stand side by side, and a leaf is its own left child."""

    names: Array  # of the features, which `feature` indexes
    roots: Array
    feature: Array
    threshold: Array
    left: Array
    value: Array

    @classmethod
    def from_lightgbm(cls, booster: Any) -> "Trees":
        nodes = [tree["tree_structure"] for tree in booster.dump_model()["tree_info"]]
        roots, left = np.arange(len(nodes), dtype=np.int32), []
        for index, node in enumerate(nodes):  # breadth first: the list grows as it is walked
            left.append(len(nodes) if "left_child" in node else index)
            nodes += [node[side] for side in ("left_child", "right_child") if side in node]
        return cls(
            np.array(booster.feature_name()),
            roots,
            feature=np.array([node.get("split_feature", 0) for node in nodes], dtype=np.int32),
            threshold=np.array([node.get("threshold", np.inf) for node in nodes]),
            left=np.array(left, dtype=np.int32),
            value=np.array([node.get("leaf_value", 0) for node in nodes], dtype=np.float32),
        )

    def predict(self, features: Features) -> Array:
        """Walk every candidate down every tree at once, and add up the leaves."""
        rows = matrix(features, self.names.tolist())
        cells, offsets = rows.ravel(), np.arange(len(rows))[:, None] * rows.shape[1]
        left, feature = self._indexes
        nodes = np.broadcast_to(self.roots, (len(rows), len(self.roots)))
        for _ in range(self._depth):
            nodes = left.take(nodes) + (
                cells.take(offsets + feature.take(nodes)) > self.threshold.take(nodes)
            )
        return self.value.take(nodes).sum(axis=1, dtype=float)

    @cached_property
    def _indexes(self) -> tuple[Array, Array]:
        return self.left.astype(np.intp), self.feature.astype(np.intp)

    @cached_property
    def _depth(self) -> int:
        depth, level = 0, self.roots
        while len(level := self.left[level][self.left[level] > level]):
            depth, level = depth + 1, np.concatenate([level, level + 1])
        return depth
