import numpy as np
import pytest

from supplyline import Order, parallel_env
from tests.setups import duel


def frames(mode):
    env = parallel_env(duel(), render_mode=mode)
    env.reset(0)
    before = env.render()
    env.step({"red": [Order("r", "advance", target=(2, 5))]})
    after = env.render()
    env.close()
    return before, after


def test_ansi():
    before, after = frames("ansi")
    assert "Turn 0 of 4" in before and "Turn 1 of 4" in after
    assert before.splitlines()[1:] != after.splitlines()[1:]


def test_rgb_array():
    before, after = frames("rgb_array")
    assert (before.dtype, before.shape[2], before.shape) == (np.uint8, 3, after.shape)
    assert not np.array_equal(before, after)


def test_human_falls_back_on_the_terminal_without_a_screen(capsys):
    assert frames("human") == (None, None)
    assert "Turn 1 of 4" in capsys.readouterr().out


def test_no_mode_warns():
    with pytest.warns(UserWarning, match="no render_mode"):
        assert frames(None) == (None, None)


def test_an_unknown_mode_is_refused():
    with pytest.raises(ValueError, match="did you mean 'rgb_array'"):
        parallel_env(render_mode="rgb-array")


@pytest.mark.parametrize("scenario", ["pocket", "squadron", "territories"])
def test_ansi_can_be_printed_under_any_code_page(scenario):
    env = parallel_env(scenario, render_mode="ansi")
    env.reset(0)
    assert env.render().isascii()
