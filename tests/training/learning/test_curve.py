from supplyline_training.learning.run.curve import MOST_POINTS, Point, thinned


def test_a_long_curve_keeps_its_start_in_detail():
    points = []
    for steps in range(1, 8 * MOST_POINTS):
        points = [*thinned(points), Point(steps=steps, seconds=0, imitating=False, scores={})]
    assert len(points) <= MOST_POINTS
    assert sum(point.steps < MOST_POINTS for point in points) > MOST_POINTS / 20
