"""The zip files of XML that .docx and ODT are, opened with care: nothing is unpacked to disk or fetched."""

import io
import zipfile

from extractor.errors import UnreadableDocument
from extractor.readers import limits
from extractor.readers.refusals import damaged, password, unsafe_entities

_MOST_MEMBERS = 20_000


class Package:
    """Hands out members until their sizes add up to the limit on markup."""

    def __init__(self, data: bytes) -> None:
        self._allowance = limits.MAX_MARKUP_BYTES
        if data.count(b"PK\x01\x02") > _MOST_MEMBERS:
            raise _bomb()
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except Exception as error:
            raise damaged("Word, ODT or zip file") from error
        self.names = self._zip.namelist()

    def read(self, name: str) -> bytes:
        member = self._zip.getinfo(name)
        if member.flag_bits & 1:
            raise password("file")
        self._allowance -= member.file_size
        if self._allowance < 0 or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise _bomb()
        try:
            with self._zip.open(member) as stream:
                return stream.read(member.file_size)  # a member that lies about its size is not believed
        except Exception as error:
            raise damaged("Word, ODT or zip file") from error

    def read_xml(self, name: str) -> bytes:
        markup = self.read(name)
        if b"<!ENTITY" in markup or b"<!ENTITY" in markup[:65_536].replace(b"\0", b""):
            raise unsafe_entities()
        limits.check_markup(markup, limits.MAX_XML_TAGS)
        return markup


def _bomb() -> UnreadableDocument:
    return UnreadableDocument(
        "too_large",
        f"Unpacked, this file is larger than the limit of {limits.MAX_MARKUP_BYTES // 2**20} MB of text and "
        f"markup in {_MOST_MEMBERS:,} parts. Split it into parts, or save it as PDF.",
    )
