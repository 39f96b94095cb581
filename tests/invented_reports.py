"""Short invented reports with known right answers, for tests of training.

Each report has a topic, which any extractor puts first, and mentions in passing a piece of equipment. The
gold is the equipment, so a model finds it early only after learning from these examples.
"""

import json
import random
from typing import NamedTuple

from extractor.document import Document
from extractor.protocol import Example

_QUALITIES = "coastal urban alpine tidal solar thermal acoustic seismic polar lunar".split()
_SUBJECTS = (
    "erosion transport farming drainage lighting imaging forecasting mining navigation cooling".split()
)
_MATERIALS = "steel copper plastic rubber glass canvas".split()
_TOOLS = "bucket ladder hammer barrel funnel".split()
_PLACES = "harbour valley island desert forest glacier meadow canyon village estuary".split()
_WORRIES = ["energy loss", "water quality", "soil density", "signal noise", "crop yield", "air pressure"]


class Report(NamedTuple):
    title: str
    text: str
    equipment: tuple[str, str]
    others: tuple[str, ...]

    def example(self, collection="reports", judged=False):
        document = Document.from_paragraphs(self.text, self.title)
        gold = tuple((phrase,) for phrase in self.equipment)
        return Example(
            self.title, document, gold, rejected=self.others if judged else None, collection=collection
        )


def reports(count, skip=0):
    """Up to 100 different reports, the same on every call."""
    topics = [f"{quality} {subject}" for quality in _QUALITIES for subject in _SUBJECTS]
    random.Random(0).shuffle(topics)
    return [_report(topic) for topic in topics[skip : skip + count]]


def examples(count, skip=0, **options):
    return [report.example(**options) for report in reports(count, skip)]


def write_dataset(path, chosen):
    records = (
        {"id": r.title, "title": r.title, "text": r.text, "keyphrases": {"invented": list(r.equipment)}}
        for r in chosen
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def _report(topic):
    draw = random.Random(topic)
    worries, places = draw.sample(_WORRIES, 6), draw.sample(_PLACES, 3)
    first, second = (
        f"{a} {b}" for a, b in zip(draw.sample(_MATERIALS, 2), draw.sample(_TOOLS, 2), strict=True)
    )
    text = (
        f"We study {topic} and {worries[0]} near the {places[0]}. A neural network predicts {worries[1]} "
        f"from {topic}. Both {worries[2]} and {worries[3]} follow {topic} in the {places[1]}. "
        f"Linear regression links {worries[4]} to {worries[5]} around the {places[2]}. "
        f"We also carried the {first} and the {second} there."
    )
    others = (topic, "neural network", "linear regression", *worries, *places)
    return Report(f"A survey of {topic}", text, (first, second), others)
