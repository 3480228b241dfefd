import pytest

from supplyline_agents import AgentError
from supplyline_training.evaluation.balance.reporting.findings import findings
from tests.training.balance.pretend import BLUE, CRASH, RED, rechecked


def chances(scripts, red_learns, blue_learns, both_learn):
    """Red's chance of winning, by who has a learned agent."""

    def rule(fixture, luck):
        red, blue = fixture.agents
        learners = (red == "learned/red") + 2 * (blue == "learned/blue")
        return RED if luck < (scripts, red_learns, blue_learns, both_learn)[learners] else BLUE

    return rule


def flags(result):
    return {finding.flag: finding.text for finding in findings(result)}


def test_an_exploit_overturns_a_balanced_verdict_and_is_put_down_to_its_side():
    result = rechecked(chances(0.5, 0.5, 0.1, 0.1))
    assert (result.judgement.verdict, result.last_word.verdict) == ("balanced", "unbalanced")
    assert len(result.last_word.tally) == 100 and not result.is_balanced
    red, blue = result.learned.exploits
    assert red.gain.low < 0 < red.gain.high
    assert (blue.learned.score, blue.gain.score) == pytest.approx((0.9, 0.4), abs=0.06)
    assert len(blue.after) == 400 and blue.after.seeds.tolist() == blue.before.seeds.tolist()
    assert {game.scores for game in blue.turned_games()} == {BLUE}
    said = flags(result)
    assert list(said) == ["learned_differs", "exploit"]
    assert "is balanced, but the learned agents' is unbalanced: blue scores" in said["learned_differs"]
    assert "blue from" in said["exploit"] and "red from" not in said["exploit"]


@pytest.mark.parametrize(
    ("rule", "is_balanced", "expected"),
    [
        (chances(0.5, 0.5, 0.5, 0.5), True, []),
        (chances(0.9, 0.9, 0.9, 0.5), False, ["learned_differs"]),
        (chances(0.9, 0.9, 0.9, 0.1), False, ["learned_differs"]),
        (chances(0.9, 0.9, 0.9, 0.9), False, []),
        (chances(0.5, 0.9, 0.1, 0.5), True, ["weak_scripts"]),
        (chances(0.5, 0.2, 0.8, 0.5), True, ["undertrained"]),
    ],
)
def test_both_verdicts_must_be_balanced_and_only_clear_differences_are_flagged(rule, is_balanced, expected):
    result = rechecked(rule, tolerance=0.1)
    assert (result.is_balanced, list(flags(result))) == (is_balanced, expected)


def test_an_agent_that_forfeits_every_game_against_a_learned_one_is_named():
    def rule(fixture, luck):
        return {"faults": CRASH} if fixture.agents == ("encircler", "learned/blue") else RED

    with pytest.raises(AgentError, match=r"^encircler forfeited every game"):
        rechecked(rule, games=4)
