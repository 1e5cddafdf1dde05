import os

import pytest

from shotline.atomic_write import draft_of


def test_an_interrupted_draft_spares_the_earlier_file(tmp_path):
    (path := tmp_path / "table.csv").write_text("earlier")
    with pytest.raises(KeyboardInterrupt), draft_of(path) as draft:
        draft.write_text("half")
        raise KeyboardInterrupt
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_text() == "earlier"


def test_a_link_and_permissions_are_kept(tmp_path):
    (path := tmp_path / ("n" * 255)).touch(0o600)
    (link := tmp_path / "latest").symlink_to(path)
    with draft_of(link) as draft:
        assert draft.stat().st_mode & 0o777 == 0o600
        draft.write_text("new")
    assert link.is_symlink()
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new", 0o600)


def test_a_pipe_is_not_replaced(tmp_path):
    os.mkfifo(path := tmp_path / "pipe")
    with draft_of(path) as draft:
        assert draft == path
    assert path.is_fifo()


def test_an_error_names_the_file_and_not_its_draft(tmp_path):
    with pytest.raises(FileNotFoundError) as caught, draft_of(path := tmp_path / "absent" / "table.csv"):
        pass
    assert caught.value.filename == str(path)
