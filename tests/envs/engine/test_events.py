import datetime

from supplyline import Order
from tests.envs.engine.drill import blue, only, play, red, start


def test_each_cell_entered_is_an_event_stamped_in_turns_since_the_start():
    game = start("....", red("a", (0, 0), "mechanized"))
    events = only(play(game, Order("a", "advance", (0, 3)), turns=2), "moved")
    assert [(event.time, event.cell) for event in events] == [(0.5, (0, 1)), (1, (0, 2)), (1.5, (0, 3))]
    assert {(event.unit, event.side, event.mission) for event in events} == {("a", "red", "advance")}


def test_events_come_in_the_order_resolved():
    units = red("a", (0, 0), "armor"), blue("b", (0, 2), strength=1), blue("c", (0, 5), supply=0)
    game = start("......", *units, rules={"supply": True})
    events = play(game, Order("a", "advance", (0, 2)), Order("c", "drive", (0, 4)))
    assert [(event.time, event.kind, event.unit) for event in events] == [
        (0, "order_rejected", "c"),
        (0.25, "moved", "a"),
        (0.375, "blocked", "a"),
        (0.375, "combat", "a"),
        (0.375, "combat", "b"),
        (0.375, "disbanded", "b"),
        (0.625, "moved", "a"),
        (0.625, "mission_completed", "a"),
        (1, "out_of_supply", "c"),
    ]


def test_a_lasting_fight_is_reported_once_a_turn_for_each_unit():
    game = start("...", red("a", (0, 0)), blue("b", (0, 1)))
    events = only(play(game, Order("a", "advance", (0, 1)), turns=2), "combat")
    parts = [("a", (0, 1), "attacking"), ("b", (0, 1), "defending")]
    assert [(event.unit, event.cell, event.reason) for event in events] == parts * 2


def test_a_turn_returns_only_its_own_events():
    game = start("..", red("a", (0, 0)))
    assert play(game, Order("a", "advance", (0, 1)), Order("a", "fly")) == game.events != []
    assert play(game) == game.events == []


def test_events_have_dates_when_the_scenario_has_a_calendar():
    calendar = {"start_date": "1939-09-01", "days_per_turn": 3}
    game = start("....", red("a", (0, 0), "mechanized"), overrides=calendar)
    play(game)
    rejected, moved, _ = play(game, Order("a", "fly"), Order("a", "advance", (0, 1)))
    assert (rejected.date, moved.date) == (datetime.datetime(1939, 9, 4), datetime.datetime(1939, 9, 5, 12))


def test_events_have_no_dates_without_a_calendar():
    assert {event.date for event in play(start("..", red("a", (0, 0))), Order("a", "advance", (0, 1)))} == {
        None
    }
