"""Topics: average-linkage clusters of phrases, by the Jaccard distance of their stems."""

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage

_MAX_DENSE = 2000  # phrases; the published procedure takes time and memory in the square of their number
_MAX_SHARERS = 600  # in a long document, a stem of more phrases than this marks no topic


def topics_of(phrases: list[tuple[str, ...]], threshold: float) -> np.ndarray:
    """Return a topic number for each phrase."""
    if len(phrases) == 1:
        return np.zeros(1, dtype=int)
    # Equal distances abound, and the order of the phrases decides between them.
    alphabetical = sorted(range(len(phrases)), key=lambda index: " ".join(phrases[index]))
    cluster = cluster_densely if len(phrases) <= _MAX_DENSE else cluster_sparsely
    topics = np.empty(len(phrases), dtype=int)
    topics[alphabetical] = cluster(similarities([phrases[index] for index in alphabetical]), threshold)
    return topics


def similarities(phrases: list[tuple[str, ...]]) -> sparse.coo_array:
    """The Jaccard similarity of each pair that shares a stem, above the diagonal."""
    column_of: dict[str, int] = {}
    stems = [[column_of.setdefault(word, len(column_of)) for word in dict.fromkeys(p)] for p in phrases]
    sizes = np.array(list(map(len, stems)))
    columns = np.array([column for row in stems for column in row])
    counted = np.bincount(columns)[columns] <= (_MAX_SHARERS if len(phrases) > _MAX_DENSE else _MAX_DENSE)
    incidence = sparse.csr_array((counted.astype(np.int8), columns, np.r_[0, sizes.cumsum()]))
    incidence.eliminate_zeros()
    shared = sparse.triu(incidence @ incidence.T, k=1, format="coo")
    union = sizes[shared.row] + sizes[shared.col] - shared.data
    return sparse.coo_array((shared.data / union, (shared.row, shared.col)), shape=shared.shape)


def cluster_densely(similar: sparse.coo_array, threshold: float) -> np.ndarray:
    size, rows, columns = similar.shape[0], similar.row, similar.col
    distances = np.ones(size * (size - 1) // 2)
    distances[size * rows - rows * (rows + 1) // 2 + columns - rows - 1] = 1 - similar.data
    return fcluster(linkage(distances, method="average"), threshold, criterion="distance")


def cluster_sparsely(similar: sparse.coo_array, threshold: float) -> np.ndarray:
    """The same linkage from the non-zero similarities alone; only ties may be settled otherwise.

    A merger never brings a cluster nearer to a third than the nearer of its parts was. So each round can
    merge all pairs that are each other's nearest, and forget the clusters that have nothing near enough.
    """
    size = similar.shape[0]
    topics = np.arange(size)
    lots = np.random.default_rng(0).random(size)
    while similar.nnz:
        rows, columns, members = similar.row, similar.col, np.bincount(topics, minlength=size)
        # Drawing lots among equals lets many of them pair off in one round.
        mean = similar.data / (members[rows] * members[columns]) + 1e-9 * ((lots[rows] + lots[columns]) % 1)
        nearest = np.zeros(size)
        np.maximum.at(nearest, rows, mean)
        np.maximum.at(nearest, columns, mean)
        active = nearest >= 1 - threshold
        merging = np.flatnonzero(active[rows] & (mean == nearest[rows]) & (mean == nearest[columns]))
        renamed = np.arange(size)
        renamed[columns[merging]] = rows[merging]
        topics = renamed[topics]
        similar = _merged(similar, renamed, active)
    return topics


def _merged(similar: sparse.coo_array, renamed: np.ndarray, active: np.ndarray) -> sparse.coo_array:
    """The summed similarities between the active clusters, under their new numbers."""
    rows, columns = renamed[similar.row], renamed[similar.col]
    kept = active[similar.row] & active[similar.col] & (rows != columns)
    pairs = np.minimum(rows, columns)[kept], np.maximum(rows, columns)[kept]
    return sparse.csr_array((similar.data[kept], pairs), shape=similar.shape).tocoo()
