"""Parse XML without fetching or expanding anything that it refers to."""

from pathlib import Path

from lxml import etree

from analysis.benchmark.datasets.record import DatasetError

Element = etree._Element


def parse(path: Path) -> Element:
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    try:
        return etree.fromstring(path.read_bytes(), parser)
    except etree.XMLSyntaxError as error:
        raise DatasetError(
            f"{path}, line {error.lineno}: not well-formed XML ({error.msg}). Replace or remove the file."
        ) from error
