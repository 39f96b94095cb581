"""Time keyjury's judging page; given their programs, beside Potato and Label Studio in the same run.

It fails below the floor: the page is lighter, sooner interactive and quicker to save than any peer's.
"""

import argparse
import contextlib
import statistics
import tempfile
from pathlib import Path

from analysis.tables import Column, Table
from benchmarks.peers.keyjury import Keyjury
from benchmarks.peers.label_studio import LabelStudio
from benchmarks.peers.measures import Session, Visit, chromium
from benchmarks.peers.potato import Potato
from benchmarks.peers.tool import Tool
from benchmarks.workload import PHRASES, paragraphs, require_verdicts
from tests.installation import Installation

WORDS, VISITS, KEYS, WARM_UPS, SAVES = 3100, 9, 10, 10, 200


def take_turns(sessions: list[Session], from_within: bool) -> list[tuple[Visit, ...]]:
    """Return each tool's visits."""
    rounds = [[session.visit_and_leave(from_within) for session in sessions] for _ in range(VISITS)]
    return list(zip(*rounds, strict=True))


def measure(sessions: list[Session]) -> dict[str, list[float]]:
    """Return each measure's value for every tool. Tools take turns, so that all meet the same machine."""
    visits = take_turns(sessions, from_within=False)
    visits_from_within = take_turns(sessions, from_within=True)
    keys = [session.judge_all(PHRASES, timed=KEYS) for session in sessions]
    rounds = [[session.save_latency(number) for session in sessions] for number in range(WARM_UPS + SAVES)]
    saves = list(zip(*rounds[WARM_UPS:], strict=True))
    median = statistics.median
    return {
        "Page weight, KB": [median(visit.transferred for visit in each) / 1000 for each in visits],
        "Time to interactive, ms": [median(visit.interactive_ms for visit in each) for each in visits],
        "The same, from the tool's own page, ms": [
            median(visit.interactive_ms for visit in each) for each in visits_from_within
        ],
        "Save latency, median, ms": [median(each) for each in saves],
        "Save latency, p95, ms": [statistics.quantiles(each, n=20)[-1] for each in saves],
        "Key to acknowledgement, ms": [median(each) for each in keys],
    }


def table(tools: list[Tool], measures: dict[str, list[float]]) -> Table:
    columns = [Column("Measure"), *(Column(tool.name, ",.1f") for tool in tools)]
    if len(tools) == 1:
        return Table(columns, [[name, *values] for name, values in measures.items()])
    rows = [[name, *values, values[0] / min(values[1:])] for name, values in measures.items()]
    return Table([*columns, Column("keyjury / better peer", ".2f")], rows)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.peers", description=__doc__)
    parser.add_argument("--potato", type=Path, metavar="PROGRAM")
    parser.add_argument("--label-studio", type=Path, metavar="PROGRAM")
    options = parser.parse_args()
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        site = stack.enter_context(Installation(folder / "keyjury").serving())
        require_verdicts(site, PHRASES)
        keyjury = Keyjury(site, "\n\n".join(paragraphs(WORDS)))
        tools: list[Tool] = [keyjury]
        for kind, program in [(Potato, options.potato), (LabelStudio, options.label_studio)]:
            if program:
                tools.append(peer := kind(program, folder / kind.__name__))
                stack.enter_context(peer.serving(keyjury.task))
        browser = stack.enter_context(chromium())
        measures = measure([Session(browser, tool) for tool in tools])
    print(table(tools, measures).markdown())
    if below := [name for name, (ours, *peers) in measures.items() if any(ours >= peer for peer in peers)]:
        raise SystemExit(f"Below the floor: {'; '.join(below)}.")


if __name__ == "__main__":
    main()
