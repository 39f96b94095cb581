"""The codebook that travels in every export."""

from analysis.study.export.records import TABLES, Manifest, Record
from analysis.study.verdicts import DEFAULT_SCALE, Scale
from analysis.tables import Column, Table, escape_markdown

_INTRODUCTION = """\
Each table is here twice. The `.jsonl` file holds the values as they are, a JSON object a line;
`keyjury import` and `keyjury report` read it. The `.csv` file is for spreadsheets: UTF-8 with a byte order
mark, `true` and `false`, lists as JSON, and an apostrophe before any text that starts as a formula would.
In pandas, use `keep_default_na=False, na_values=[""]`, or a phrase such as "null" goes missing.

`protocol.json` has the study's settings, the `languages` that it takes, its extractors with their versions,
any language models that judged, and every version of its instructions and consent text. `manifest.json` has
the format version and says what this export includes."""


def codebook(manifest: Manifest, scale: Scale = DEFAULT_SCALE) -> str:
    parts = [f"# Codebook of the study {escape_markdown(manifest.study)}"]
    if manifest.simulated:
        parts.append("**Simulated data: a program made these verdicts up. No person judged these phrases.**")
    parts += [f"Export format {manifest.format_version}.", _INTRODUCTION]
    parts += [f"## {name}\n\n{record.__doc__}\n\n{_columns(record)}" for record, name in TABLES.items()]
    columns = [Column(heading) for heading in ("Key", "Label", "Meaning", "Counts as")]
    parts += ["## Verdicts", Table(columns, [verdict[:4] for verdict in scale]).markdown()]
    return "\n\n".join(parts) + "\n"


def _columns(record: type[Record]) -> str:
    rows = [
        (name, " ".join((field.description or "").split())) for name, field in record.model_fields.items()
    ]
    return Table([Column("Column"), Column("Meaning")], rows).markdown().replace(r"\_", "_")
