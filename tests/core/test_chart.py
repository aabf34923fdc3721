from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from companion.core.chart import Mark, line_chart


def test_a_chart_is_laid_out_between_round_levels():
    chart = line_chart([[0, 50, 200], [0, -20, -100]], [(0, "first"), (1, "second")])
    assert chart.levels == [(0, 200), (33.3, 100), (66.7, 0), (100, -100)]
    assert chart.lines[0].points == "0.0,66.7 50.0,50.0 100.0,0.0"
    assert chart.marks == [Mark(0, 25, "first"), Mark(50, 75, "second")]


def test_equal_counts_are_drawn_side_by_side():
    one, other = line_chart([[0, 1], [0, 1]], []).lines
    assert one.points != other.points


def test_a_long_evening_gets_only_as_many_marks_as_can_be_read():
    assert len(line_chart([range(201)], [(index, index) for index in range(200)]).marks) == 6


def test_marks_are_evenly_spaced():
    for games, labels in ((6, [0, 1, 2, 3, 4, 5]), (12, [0, 2, 4, 6, 8, 10])):
        chart = line_chart([range(games + 1)], [(index, index) for index in range(games)])
        assert [mark.label for mark in chart.marks] == labels


@given(st.lists(st.integers(-20_000, 400), min_size=2, max_size=12))
def test_names_stay_inside_the_chart_and_clear_of_each_other(ends):
    lines = line_chart([[0, end] for end in ends], []).lines
    labels = [line.label for line in sorted(lines, key=lambda line: line.end)]
    assert 0 <= labels[0] <= labels[-1] <= 100
    assert all(lower - upper > 6.9 for upper, lower in pairwise(labels))
