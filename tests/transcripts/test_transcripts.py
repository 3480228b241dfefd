import pytest

from tests.transcripts.write import FOLDER, GAMES, transcript


@pytest.mark.parametrize("name", GAMES)
def test_a_whole_game_goes_as_it_is_written(name):
    """If a change to the rules or the agents is meant, run `make transcripts` and read the diff."""
    assert transcript(*GAMES[name]).splitlines() == (FOLDER / f"{name}.txt").read_text().splitlines()
