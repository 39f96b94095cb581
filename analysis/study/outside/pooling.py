"""Pool one document's rows: which of them are one phrase, and which one verdict."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from analysis.benchmark.datasets import DatasetError
from analysis.study.outside.table import Line
from extractor.phrases import phrase_key


@dataclass
class Pooled:
    """A phrase, with its rank in each list and each judge's verdict on it."""

    text: str
    ranks: dict[str, int]
    verdicts: dict[str, Line] = field(default_factory=dict)

    def admits(self, other: "Pooled") -> bool:
        """Lists that were judged apart may have other verdicts on one phrase. Each then keeps its own."""
        shared = self.verdicts.keys() & other.verdicts.keys()
        agree = all(_opinion(self.verdicts[judge]) == _opinion(other.verdicts[judge]) for judge in shared)
        return agree and not self.ranks.keys() & other.ranks.keys()

    def absorb(self, other: "Pooled") -> None:
        self.ranks |= other.ranks
        for judge, line in other.verdicts.items():
            kept = self.verdicts.setdefault(judge, line)
            comment = "\n".join(dict.fromkeys(filter(None, [kept.comment, line.comment])))
            self.verdicts[judge] = kept._replace(
                comment=comment, correction=kept.correction or line.correction
            )


def pooled(lines: Sequence[Line], language: str) -> list[Pooled]:
    by_key: dict[str, list[Pooled]] = defaultdict(list)
    for entry in _entries(lines, language):
        alike = by_key[phrase_key(entry.text, language)]
        if earlier := next((phrase for phrase in alike if phrase.admits(entry)), None):
            earlier.absorb(entry)
        else:
            alike.append(entry)
    return [phrase for alike in by_key.values() for phrase in alike]


def _entries(lines: Sequence[Line], language: str) -> list[Pooled]:
    """One for each place in a list."""
    entries: dict[tuple[str, int], Pooled] = {}
    for line in lines:
        entry = entries.setdefault(
            (line.extractor, line.rank), Pooled(line.phrase, {line.extractor: line.rank})
        )
        if phrase_key(entry.text, language) != phrase_key(line.phrase, language):
            raise DatasetError(
                f"{line.place}: “{line.phrase}” and “{entry.text}” both have rank {line.rank} in one list. "
                'Give each its own rank, or tell the lists apart in a column "extractor".'
            )
        if line.verdict and entry.verdicts.setdefault(line.judge, line).verdict != line.verdict:
            raise DatasetError(
                f"{line.place}: “{line.phrase}” has two different verdicts in one list. Remove one, or tell "
                'the judges apart in a column "judge".'
            )
    return list(entries.values())


def _opinion(line: Line) -> tuple[str, str]:
    return line.verdict, line.same_as
