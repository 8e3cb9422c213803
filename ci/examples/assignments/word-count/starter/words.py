def count_words(text: str) -> dict[str, int]:
    """How often each word occurs, in lower case."""
    raise NotImplementedError


def most_common(text: str) -> str:
    """The word that occurs most often. Of several, the first in the alphabet."""
    raise NotImplementedError
