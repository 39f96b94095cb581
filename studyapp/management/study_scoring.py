"""`keyjury score --study`."""

import json
import shlex
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from analysis.benchmark.protocols import GALLINA
from extractor.errors import KeyjuryError
from studyapp.management.base import KeyjuryCommand
from studyapp.management.database import study_named, usable_database
from studyapp.studies.extractors import name_of_list

if TYPE_CHECKING:
    from analysis.study.data import StudyData
    from analysis.study.reuse import ListEstimate

_SHARES = ("judged_share", "unjudged_rate", "precision_", "yield_")


def score_on_study(
    command: KeyjuryCommand, study: str, predictions: list[Path], top: int | None, **options: Any
) -> None:
    from analysis.benchmark.predictions import read
    from analysis.study.reuse import estimate_list
    from analysis.study.sections.reuse import METHOD, estimates_table
    from analysis.study.selection import Selection

    given = options | {"protocol": options["protocol"] != GALLINA}
    if unfit := [
        name for name in ("kind", "out", "baseline", "sample", "protocol", "encoder") if given[name]
    ]:
        raise KeyjuryError(f"--{unfit[0]} is for scoring against --gold. Leave it out with --study.")
    whole = [read(path, command.progress) for path in predictions]
    lists = [{line: phrases[:top] for line, phrases in each.items()} for each in whole]
    selection, estimates = Selection(_data(study, command)), []
    for path, lines in zip(predictions, lists, strict=True):
        estimates.append(estimate := estimate_list(selection, lines, name_of_list(path.name) or path.name))
        for remark in estimate.remarks():
            command.progress(remark)
        if estimate.too_little_judged:
            command.progress(_how_to_add(study, path))
    simulated = selection.data.protocol.simulated
    if options["format"] == "json":
        command.stdout.write(
            "\n".join(json.dumps(_in_percent(each) | {"simulated": simulated}) for each in estimates)
        )
        return
    table = estimates_table(selection, estimates).marked(selection.data.protocol.mark)
    formats = {
        "csv": table.csv(),
        "latex": table.latex("tab:estimates"),
        "table": f"{table.text()}\n\n{METHOD}",
    }
    command.stdout.write(formats[options["format"]])


def _is_export(study: str) -> bool:
    return "." in study or "/" in study  # no short name has either


def _data(study: str, command: KeyjuryCommand) -> "StudyData":
    from analysis.study.export import frames as exported
    from analysis.study.export.reading import ExportFile
    from studyapp.results import frames as stored

    if _is_export(study):
        return exported.study_data(ExportFile(Path(study)))
    with usable_database(command.progress if command.from_shell else None):
        return stored.study_data(study_named(study))


def _how_to_add(study: str, path: Path) -> str:
    first = f"keyjury import {shlex.quote(study)}, then " * _is_export(study)
    add = ["keyjury", "study", "add", "STUDY" if first else study, "--predictions", str(path)]
    return f"To add it: {first}{shlex.join(add)}"


def _in_percent(estimate: "ListEstimate") -> dict[str, object]:
    numbers = asdict(estimate)
    shares = {name: round(100 * value, 4) for name, value in numbers.items() if name.startswith(_SHARES)}
    return {
        "model": numbers.pop("name"),
        **numbers,
        **shares,
        "too_little_judged": estimate.too_little_judged,
    }
