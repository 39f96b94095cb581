"""Dashboards, export and the judging page of a real server, with 0, 100,000 and 1,000,000 judgments.

To measure a PostgreSQL server of your own, set DATABASE_URL to an empty database and give one size.
"""

import argparse
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx
import psutil

from analysis.tables import Column, Table
from tests.installation import Installation
from tests.remote_judge import RemoteJudge, paper
from tests.services import PostgreSQL

RESULTS = "/studies/large/results/"
UNDER_WAY = "The encoder is at work"
PAGES = {
    "Overview": RESULTS,
    "Overview, filtered": f"{RESULTS}?extractor=first&since=2020-01-01",
    "Comparison": f"{RESULTS}comparison/",
    "Rejections": f"{RESULTS}rejections/",
    "Agreement": f"{RESULTS}agreement/",
    "Automatic against human": f"{RESULTS}gold/",
    "Judges": f"{RESULTS}judges/",
    "Phrases behind a bar": f"{RESULTS}phrases/?decile=1&verdict=nonsense",
    "Every number, by the API": f"/api/v1{RESULTS}",
}
_SIGN_IN = """
from django.contrib.auth.models import User
from django.test import Client
client = Client()
client.force_login(User.objects.get({}))
print(client.cookies["sessionid"].value)
"""


def measure(site: Installation, judgments: int, by_cpu: bool) -> dict[str, float]:
    """The export comes first, so that its peak is not that of a dashboard."""
    if not site.data.exists():
        site.output("token", "admin")
        site.shell(f"from benchmarks.bulk_study import fill; fill({judgments})")
    with site.serving():
        admin, figures = _signed_in(site, "username='admin'"), {}
        servers = site.web_processes  # not sooner: the first answers before the others have started
        clock = (lambda: sum(sum(each.cpu_times()[:2]) for each in servers)) if by_cpu else time.perf_counter
        with _peak_megabytes(servers) as peak:
            figures["Export, s"] = _seconds(admin, "/api/v1/studies/large/export/", clock, times=1)
        figures["Export, server's peak MB"] = max(peak)
        figures["First dashboard after a start, s"] = _seconds(admin, RESULTS, clock, times=1)
        figures["First encoding, s"] = _seconds_to_encode(admin)
        figures |= {f"{name}, s": _seconds(admin, url, clock) for name, url in PAGES.items()}
        return figures | {"Judging page, ms": 1000 * _seconds(*_judging_page(site), clock, times=100)}


def _signed_in(site: Installation, lookup: str) -> httpx.Client:
    cookies = {"sessionid": site.shell(_SIGN_IN.format(lookup))}
    return httpx.Client(base_url=site.url, cookies=cookies, timeout=600, trust_env=False)


def _seconds(client: httpx.Client, url: str, clock: Callable[[], float], times: int = 3) -> float:
    """The mean time to the answer's last byte."""
    start = clock()
    for _ in range(times):
        with client.stream("GET", url) as response:
            assert sum(map(len, response.raise_for_status().iter_bytes()))
    return (clock() - start) / times


def _seconds_to_encode(client: httpx.Client) -> float:
    """By the wall clock, since the encoder has a process of its own."""
    start = time.perf_counter()
    while UNDER_WAY in client.get(f"{RESULTS}gold/").text:
        time.sleep(1)
    return time.perf_counter() - start


def _judging_page(site: Installation) -> tuple[httpx.Client, str]:
    judge = RemoteJudge(site.url)
    document = judge.await_status(judge.upload(paper()))["id"]
    return _signed_in(site, f"auth_token__key={judge.token!r}"), f"/documents/{document}/"


@contextmanager
def _peak_megabytes(processes: list[psutil.Process]) -> Iterator[list[float]]:
    """Of the largest process, since any of them may get the request."""
    samples: list[float] = []
    done = threading.Event()

    def sample() -> None:
        while not (samples and done.wait(0.05)):
            samples.append(max(process.memory_info().rss for process in processes) / 1e6)

    sampler = threading.Thread(target=sample)
    sampler.start()
    try:
        yield samples
    finally:
        done.set()
        sampler.join()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", type=int, nargs="*", default=[0, 100_000, 1_000_000], metavar="JUDGMENTS")
    parser.add_argument(
        "--cpu", action="store_true", help="time by the server's CPU clock, on a busy machine"
    )
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--keep", type=Path, metavar="DIR", help="keep the studies here, and use them again")
    where.add_argument("--postgresql", action="store_true", help="start PostgreSQL, and measure on it")
    options = parser.parse_args()
    sizes, measured = options.sizes, []
    with ExitStack() as stack:
        folder = options.keep or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        server = stack.enter_context(PostgreSQL()) if options.postgresql else None
        for size in sizes:
            environment = {"DATABASE_URL": server.new_database()} if server else {}
            measured.append(measure(Installation(folder / str(size), **environment), size, options.cpu))
    columns = [Column("Judgments"), *(Column(f"{size:,}", ",.2f") for size in sizes)]
    print(Table(columns, [[name, *(each[name] for each in measured)] for name in measured[0]]).markdown())


if __name__ == "__main__":
    main()
