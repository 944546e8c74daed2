from collections import Counter
from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from kippwort.annotate.sampling import best_worst_tuples, even_sample, stream_sample
from kippwort.annotate.words import words_to_rate


def test_rare_values_are_used_up_and_the_rest_is_even():
    values = {f"{value}-{n}": value for value, count in ((0.5, 500), (1.0, 40), (3.0, 4)) for n in range(count)}
    sample = even_sample(values, 30, seed=1)
    assert Counter(values[word] for word in set(sample)) == {0.5: 13, 1.0: 13, 3.0: 4}
    assert sample == even_sample(values, 30, seed=1) != even_sample(values, 30, seed=2)


def test_continuous_values_are_spread_over_their_range():
    values = {str(n): (n / 2000) ** 4 for n in range(2001)}
    assert 55 <= sum(values[word] > 0.5 for word in even_sample(values, 130, seed=0)) <= 75


def test_the_default_sample_spans_the_metric():
    counts = Counter(words_to_rate(None, (), None, seed=0).values())
    assert counts.total() == 200
    assert (min(counts), max(counts) > 2, len(counts) > 8) == (0.5, True, True)
    assert max(counts.values()) <= 25


def test_a_list_is_rated_whole_and_gets_the_values_that_are_known(tmp_path):
    (tmp_path / "words.txt").write_text("böse\nblau\nböse\n", encoding="utf-8")
    (tmp_path / "signed.csv").write_bytes("Wort;Wert\r\nböse;-2,5\r\nstur;-1\r\n".encode("cp1252"))
    assert words_to_rate(tmp_path / "words.txt", (), None, 0) == {"böse": 2.25, "blau": None}
    assert words_to_rate(tmp_path / "signed.csv", (), None, 0) == {"böse": 2.5, "stur": 1}


def test_each_member_of_a_stream_is_as_likely_to_be_drawn_and_to_come_first():
    samples = [stream_sample(range(10), 3, seed)[0] for seed in range(3000)]
    drawn, first = Counter(each for sample in samples for each in sample), Counter(sample[0] for sample in samples)
    assert all(800 < drawn[each] < 1000 and 240 < first[each] < 360 for each in range(10))


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.integers(4, 40), st.integers(1, 8), st.integers(0, 100))
def test_tuples_have_four_different_words_and_show_all_equally_often(count, rounds, seed):
    tuples = best_worst_tuples(count, rounds, seed)
    assert all(len(set(members)) == 4 for members in tuples)
    assert len(tuples) == -(-count * rounds // 4)
    shown = Counter(each for members in tuples for each in members)
    assert all(rounds <= shown[each] <= rounds + 1 for each in range(count))


def test_pairs_hardly_repeat():
    pairs = Counter(pair for members in best_worst_tuples(200, 8, 0) for pair in combinations(sorted(members), 2))
    assert pairs.total() - len(pairs) < 15  # Tuples drawn blindly repeat about 120.
