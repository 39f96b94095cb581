"""What is painted on a page, as far as it decides whether white text can be seen."""

from typing import Any

from pdfminer.utils import Matrix, Point, Rect, apply_matrix_pt, get_bound

FILL_COLOURS = frozenset(["g", "rg", "k", "sc", "scn", "cs"])
PATH_PARTS = frozenset(["m", "l", "c", "v", "y", "re"])
WHITE = 0.97  # lightness
_PALE = 0.92
_UNIT_SQUARE = [("re", [0.0, 0.0, 1.0, 1.0])]

Path = list[tuple[str, list[Any]]]  # operators and their operands


def lightness(operator: str, operands: list[Any]) -> float:
    """Of a fill colour, from 0 to 1. Patterns and spot colours count as dark."""
    levels = [level for level in operands if isinstance(level, float)]
    if len(levels) == 4:
        return 1 - max(levels)
    return min(levels) if len(levels) == 3 or (levels and operator == "g") else 0


class Backdrop:
    """The dark shapes and pictures so far. Figures have thousands, so they are measured on demand."""

    def __init__(self) -> None:
        self._paths: list[tuple[Path, Matrix]] = []
        self._boxes: list[Rect] = []
        self.is_shaded = False  # a gradient fills whatever the clipping path is, which is not followed

    def fill(self, path: Path, matrix: Matrix, lightness: float) -> None:
        if lightness < _PALE:
            self._paths.append((path, matrix))

    def picture(self, matrix: Matrix) -> None:
        self._paths.append((_UNIT_SQUARE, matrix))

    def covers(self, point: Point) -> bool:
        self._boxes += [_box(path, matrix) for path, matrix in self._paths]
        self._paths = []
        x, y = point
        return self.is_shaded or any(
            left - 1 <= x <= right + 1 and bottom - 1 <= y <= top + 1
            for left, bottom, right, top in reversed(self._boxes)
        )


def _box(path: Path, matrix: Matrix) -> Rect:
    points: list[Point] = []
    for operator, operands in path:
        numbers = [number for number in operands if isinstance(number, float)]
        if operator == "re" and len(numbers) == 4:
            x, y, width, height = numbers
            numbers = [x, y, x + width, y, x, y + height, x + width, y + height]
        points += zip(numbers[::2], numbers[1::2], strict=False)
    return get_bound(apply_matrix_pt(matrix, point) for point in points)
