"""Choices that follow from a seed, for the tests that make up their own data."""

import random

import pytest


class Chooser:
    """Chooses as from a shuffled deck: N seeds in a row from 0 give each of N options once.

    So a few seeds try every option, and more seeds try new combinations.
    """

    def __init__(self, family, seed):
        self.family = family
        self.seed = seed
        self.random = random.Random(f"{family}/{seed}")
        self.chosen = {}

    def pick(self, topic, options):
        deck = list(options)
        turn, place = divmod(self.seed, len(deck))
        random.Random(f"{self.family}/{topic}/{turn}").shuffle(deck)
        self.chosen[topic] = deck[place]
        return deck[place]

    def maybe(self, topic):
        return self.pick(topic, [False, True])


def seeds(family, quick, full):
    """Test parameters (family, seed). Those from `quick` up to `full` have the `full` marker."""
    return [
        pytest.param(family, seed, marks=[pytest.mark.full] if seed >= quick else [])
        for seed in range(full)
    ]
