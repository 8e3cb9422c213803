import pytest
from words import count_words, most_common


@pytest.mark.parametrize(
    ("text", "counts"),
    [("", {}), ("to be to", {"to": 2, "be": 1}), ("No no", {"no": 2})],
    ids=["empty", "repeats", "capitals"],
)
def test_count_words(text: str, counts: dict[str, int]) -> None:
    assert count_words(text) == counts


def test_most_common() -> None:
    assert most_common("pear fig pear fig lime") == "fig"
