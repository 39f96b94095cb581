import io
import tarfile
import zipfile

import pytest

from analysis.archives import ArchiveError, innermost, unpack


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def tarred(path, files, kind=tarfile.REGTYPE):
    with tarfile.open(path, "w:gz") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size, entry.type = len(content), kind
            archive.addfile(entry, io.BytesIO(content))
    return path


@pytest.mark.parametrize("pack", [zipped, tarred])
class TestBothFormats:
    def test_files_are_unpacked_without_the_litter_of_macos(self, tmp_path, pack):
        files = {"./set/a.txt": b"text", "__MACOSX/set/._a.txt": b"", "set/.DS_Store": b""}
        unpack(pack(tmp_path / "archive", files), tmp_path / "out")
        assert {path.name: path.read_bytes() for path in innermost(tmp_path / "out").iterdir()} == {
            "a.txt": b"text"
        }

    @pytest.mark.parametrize("name", ["../a", "b/../../a", "..\\a", "{root}/a", "C:/a"])
    def test_a_path_that_climbs_out_is_refused(self, tmp_path, pack, name):
        archive = pack(tmp_path / "archive", {name.format(root=tmp_path): b""})
        with pytest.raises(ArchiveError, match="leaves its folder"):
            unpack(archive, tmp_path / "out")
        assert list(tmp_path.iterdir()) == [archive]

    def test_a_name_that_no_file_can_have_is_refused(self, tmp_path, pack):
        with pytest.raises(ArchiveError, match="too long"):
            unpack(pack(tmp_path / "archive", {"潮" * 100: b""}), tmp_path / "out")

    def test_a_bomb_is_refused_before_it_is_written(self, tmp_path, pack):
        with pytest.raises(ArchiveError, match="far more than its size"):
            unpack(pack(tmp_path / "archive", {"zeros": bytes(30 * 2**20)}), tmp_path / "out")
        assert not (tmp_path / "out").exists()

    def test_a_truncated_archive_is_refused(self, tmp_path, pack):
        archive = pack(tmp_path / "archive", {"a": bytes(range(256))})
        archive.write_bytes(archive.read_bytes()[:150])
        with pytest.raises(ArchiveError, match="not a whole"):
            unpack(archive, tmp_path / "out")


def test_a_link_is_refused(tmp_path):
    with pytest.raises(ArchiveError, match="link"):
        unpack(tarred(tmp_path / "archive", {"a": b""}, tarfile.SYMTYPE), tmp_path / "out")
