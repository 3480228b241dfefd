import errno
import os
import stat
import threading

import pytest

from supplyline import Game, files, load_replay
from supplyline.files import write_atomically

posix = pytest.mark.skipif(os.name != "posix", reason="links, pipes and modes")


@pytest.fixture(scope="module")
def replay():
    return Game("pocket", record=True).replay()


def fill_the_disk(monkeypatch):
    def fail(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", fail)


@pytest.mark.parametrize("method", ["save", "write_html", "write_gif"])
def test_a_full_disk_keeps_the_old_file_leaves_no_stub_and_is_named(replay, method, tmp_path, monkeypatch):
    (old := tmp_path / "old").write_text("precious")
    fill_the_disk(monkeypatch)
    for path in (old, tmp_path / "new"):
        with pytest.raises(OSError, match="No space") as caught:
            getattr(replay, method)(path)
        assert caught.value.filename == str(path)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"old": "precious"}


def test_a_writer_is_not_disturbed_by_another_of_the_same_file(tmp_path, monkeypatch):
    def write_meanwhile(descriptor):
        monkeypatch.undo()
        write_atomically(tmp_path / "file", b"the other's, which is longer")

    monkeypatch.setattr(os, "fsync", write_meanwhile)
    write_atomically(tmp_path / "file", b"mine")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"mine"]


@posix
def test_a_link_and_the_permissions_of_its_target_survive(tmp_path):
    (target := tmp_path / ("n" * 255)).touch(mode=0o600)
    (link := tmp_path / "link").symlink_to(target)
    write_atomically(link, b"new")
    assert (link.is_symlink(), target.read_bytes()) == (True, b"new")
    assert stat.S_IMODE(target.stat().st_mode) == 0o600


@posix
def test_a_pipe_stays_one(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=write_atomically, args=(pipe, b"through"), daemon=True).start()
    assert (pipe.read_bytes(), pipe.is_fifo()) == (b"through", True)


def test_a_tilde_is_the_home_folder(replay, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    replay.save("~/game.replay")
    assert (tmp_path / "game.replay").is_file()
    assert load_replay("~/game.replay").state_hash == replay.state_hash


def test_a_refused_rename_is_tried_again_but_not_for_ever(tmp_path, monkeypatch):
    rename, refusals = os.replace, [True, True, False, True, True, True]

    def in_use(source, target):
        if refusals.pop(0):
            raise PermissionError(errno.EACCES, "Access is denied", str(source))
        rename(source, target)

    monkeypatch.setattr(os, "replace", in_use)
    monkeypatch.setattr(files, "RETRY_SECONDS", (0, 0))
    write_atomically(tmp_path / "curve.png", b"first")
    with pytest.raises(PermissionError, match=r"curve\.png"):
        write_atomically(tmp_path / "curve.png", b"second")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"first"]
