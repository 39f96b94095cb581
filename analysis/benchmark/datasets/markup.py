"""Parse XML without fetching or expanding anything that it refers to."""

from pathlib import Path

from lxml import etree

from analysis.benchmark.datasets.record import DatasetError
from extractor.readers import jats

Element = etree._Element


def parse(path: Path) -> Element:
    try:
        return jats.parse(path.read_bytes())
    except etree.XMLSyntaxError as error:
        raise DatasetError(
            f"{path}, line {error.lineno}: not well-formed XML ({error.msg}). Replace or remove the file."
        ) from error
