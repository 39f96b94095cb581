import pytest

from extractor.drafts import drafted


def test_an_earlier_file_stays_until_the_new_one_is_whole(tmp_path):
    path = tmp_path / "results.csv"
    path.write_text("old")
    with pytest.raises(ZeroDivisionError), drafted(path) as draft:
        draft.write_text("half")
        raise ZeroDivisionError
    assert path.read_text() == "old"
    with drafted(path) as draft:
        draft.write_text("new")
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("results.csv", "new")]


def test_a_folder_gives_way_to_one_that_came_first(tmp_path):
    path = tmp_path / "cache" / "model"
    with drafted(path) as late:
        with drafted(path) as early:
            early.mkdir()
            (early / "early").touch()
        late.mkdir()
        (late / "late").touch()
    assert [each.name for each in path.parent.rglob("*")] == ["model", "early"]
