"""The nine datasets of Gallina, Boudin and Daille (2020), and the figures in their tables, in percent."""

import csv
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from analysis.benchmark.datasets.record import UNNAMED_KIND
from analysis.benchmark.metrics import BenchmarkMetric, headline_metrics

CITATION = "Gallina, Boudin and Daille (2020), Large-Scale Evaluation of Keyphrase Extraction Models"
BASELINES = ("firstphrases", "textrank", "tfidf")

# ake-datasets has its own words for the indexers' keyphrases.
_KIND_ALIASES = {"uncontr": "indexer", "editor": "indexer"}
_NETWORK = re.compile(r"\|model:(copyrnn|corrrnn),")


@dataclass(frozen=True)
class Source:
    name: str
    title: str  # as the paper prints it, and as ake-datasets names its folder
    texts: str
    credit: str
    aliases: tuple[str, ...] = ()
    elsewhere: str = ""  # where to get a dataset that has no public archive


SOURCES = (
    Source("pubmed", "PubMed", "biomedical articles", "Schutz 2008", ("schutz2008",)),
    Source("acm", "ACM", "computer science articles", "Krapivin et al. 2009", ("krapivin", "krapivin2009")),
    Source("semeval2010", "SemEval-2010", "computer science articles", "Kim et al. 2010", ("semeval",)),
    Source("inspec", "Inspec", "abstracts", "Hulth 2003", ("hulth2003",)),
    Source("www", "WWW", "abstracts", "Caragea et al. 2014"),
    Source(
        "kp20k",
        "KP20k",
        "abstracts",
        "Meng et al. 2017",
        elsewhere="https://github.com/memray/seq2seq-keyphrase",
    ),
    Source("duc2001", "DUC-2001", "news", "Wan and Xiao 2008", ("duc",)),
    Source("kpcrowd", "500N-KPCrowd", "news", "Marujo et al. 2012", ("500nkpcrowdv11",)),
    Source("kptimes", "KPTimes", "news", "Gallina et al. 2019", elsewhere="https://github.com/ygorg/KPTimes"),
)


@dataclass(frozen=True)
class Figure:
    value: float
    significant: bool  # better than the three baselines


def source(dataset: str) -> Source | None:
    """The paper's dataset that a name such as "SemEval-2010", "corenlp/inspec" or "kp20k_testing" means."""
    name = re.sub(r"test(ing)?$", "", _plain(dataset.rpartition("/")[2]))
    return next((s for s in SOURCES if name in (s.name, _plain(s.title), *s.aliases)), None)


def paper_dataset(dataset: str, kind: str) -> str | None:
    """The paper's name for a dataset, provided that `kind` is the gold that the paper scored against."""
    known = source(dataset)
    if known and _KIND_ALIASES.get(kind, kind) in (statistics(known.name)["annotators"], UNNAMED_KIND):
        return known.name
    return None


def statistics(dataset: str) -> dict[str, str]:
    """A row of Table 1."""
    return next(row for row in table("table1") if row["dataset"] == dataset)


def metrics() -> list[BenchmarkMetric]:
    """Those that Table 2 reports."""
    return [metric for metric in headline_metrics() if metric.key in table("table2")[0]]


def scores(dataset: str | None) -> dict[str, dict[str, Figure]]:
    """A column of Table 2, by the paper's name for the model and then by metric."""
    marks = {
        (row["model"], row["metric"]) for row in table("table2_significance") if row["dataset"] == dataset
    }
    return {
        row["model"]: {key: Figure(float(row[key]), (row["model"], key) in marks) for key, *_ in metrics()}
        for row in table("table2")
        if row["dataset"] == dataset
    }


def paper_model(spec: str, signature: str) -> str | None:
    """The paper's name for a model with its default parameters, or for a trained network."""
    name = network[1] if (network := _NETWORK.search(signature)) else spec
    return next((row["model"] for row in table("table2") if row["model"].lower() == name), None)


@cache
def table(name: str) -> list[dict[str, str]]:
    with (Path(__file__).parent / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def _plain(name: str) -> str:
    return re.sub(r"[^a-z0-9]", "", name.lower())
