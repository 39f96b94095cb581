"""How a document's running text is set; everything else is known by how it differs."""

import statistics
from collections import Counter, defaultdict
from itertools import pairwise

from extractor.readers.pdf.page import Face, Line, Page


class Body:
    def __init__(self, pages: list[Page]) -> None:
        sizes: Counter[float] = Counter()
        for number, page in enumerate(pages):
            weight = 1 if number > 0.7 * len(pages) else 3  # small references can outweigh a short paper
            for line in page.lines:
                sizes[line.size] += weight * min(len(line.text), 200) * (4 if len(line.text) > 30 else 1)
        self.size = max(sizes, key=sizes.__getitem__, default=10.0)
        faces = Counter(
            line.face for page in pages for line in page.lines if self.has_size(line) and len(line.text) > 30
        )
        self.face = max(faces, key=faces.__getitem__, default=Face())
        self._running_faces = {
            face
            for face, count in faces.items()
            if count > 0.15 * faces[self.face] and not (face.italic or face.bold)
        }
        widths = [
            line.width for page in pages for line in page.lines if self.has_size(line) and len(line.text) > 30
        ]
        self.width = statistics.median(widths or [0.0])  # of a full line
        self._leadings = _leadings(pages)

    def has_size(self, line: Line) -> bool:
        return same_size(line.size, self.size)

    def leading(self, size: float) -> float:
        """The usual distance between the baselines of text of this size."""
        return self._leadings.get(round(size), 1.25 * size)

    def stands_out(self, line: Line) -> bool:
        """Whether the whole line is set as running text is not; small print only does if it is bold."""
        if line.size > 1.12 * self.size:
            return True
        if not line.uniform or line.face in self._running_faces:
            return False
        return line.face.bold or (bool(self._running_faces) and line.size > 0.88 * self.size)


def same_size(first: float, second: float) -> bool:
    return abs(first - second) <= 0.06 * max(first, second)


def _leadings(pages: list[Page]) -> dict[int, float]:
    steps: dict[int, Counter[float]] = defaultdict(Counter)
    for page in pages:
        long_lines = sorted(
            (line for line in page.lines if len(line.text) > 20),
            key=lambda line: (line.left > 0.45 * page.width, line.y),
        )
        for above, below in pairwise(long_lines):
            if same_size(above.size, below.size) and 0.8 < (below.y - above.y) / above.size < 3.2:
                # A line that starts in lower case continues a paragraph; another may follow a gap.
                steps[round(above.size)][round(below.y - above.y)] += 4 if below.text[0].islower() else 1
    return {
        size: max(counts, key=counts.__getitem__)
        for size, counts in steps.items()
        if max(counts.values()) >= 4
    }
