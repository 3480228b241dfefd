from pathlib import Path

import pytest


@pytest.fixture
def crossing():
    """The text of a small scenario that uses each part of the format."""
    return Path(__file__).with_name("crossing.toml").read_text(encoding="utf-8")


@pytest.fixture
def save(tmp_path):
    def write(content):
        path = tmp_path / "mine.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write
