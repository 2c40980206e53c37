"""`reward` and `generate_many`."""

import numpy as np
import pytest

import satoku

SMALL, SOLVED = "1..4..1..3..4..3", "1234341223414123"


def test_reward_is_called_as_a_trainer_calls_it():
    texts = [f"<think>Hm.</think><answer>{SOLVED}</answer>", "0", "", "\0\ud800<think>", None]
    chats = [[{"role": "assistant", "content": text}] for text in texts]
    others = {"prompts": texts, "completion_ids": [], "trainer_state": None, "rules": ["no rule"]}
    for completions in [texts, chats]:
        for puzzle in [SMALL, [SMALL] * 5]:
            rewards = satoku.reward(completions=completions, puzzle=puzzle, **others)
            assert rewards == [1, 0, 0, 0, 0] and {type(it) for it in rewards} == {float}
    with pytest.raises(satoku.ReadError, match="row 1 of puzzle"):
        satoku.reward([SOLVED] * 2, [SMALL, "N/A"])


def test_a_partial_reward_is_for_empty_cells_alone():
    completions = [SOLVED, SMALL, "1234..1..3..4..3", "2" + SOLVED[1:], "I give up"]
    assert satoku.reward(completions, SMALL, partial=True) == [1, 0, 2 / 11, 10 / 11, 0]


def test_a_set_is_the_same_on_any_number_of_threads():
    made = satoku.generate_many(12, seed=1, threads=1)
    assert made == satoku.generate_many(12, seed=1, threads=3)
    assert made["solution"] == satoku.solve_many(made["puzzle"])["solution"]
    assert made["rating"] == [satoku.rate(puzzle).rating for puzzle in made["puzzle"]]


@pytest.mark.parametrize("blocks", ["2x2", "3x2", "3x3"])
def test_no_shuffle_of_an_excluded_puzzle_comes_back(blocks):
    train = satoku.generate_many(5, seed=1, blocks=blocks)
    shuffled = satoku.shuffle_many(train["puzzle"], seed=2)["puzzle"]
    for exclude in [train, shuffled, np.array([satoku.Grid(it).tolist() for it in shuffled])]:
        test = satoku.generate_many(4, seed=1, blocks=blocks, exclude=exclude)
        assert len({satoku.canonical(it) for it in train["puzzle"] + test["puzzle"]}) == 9


def test_an_order_that_cannot_be_met_says_why():
    with pytest.raises(satoku.GenerateError):
        satoku.generate_many(500, seed=1, blocks="2x2")
    with pytest.raises(satoku.ReadError, match="row 0 of exclude"):
        satoku.generate_many(1, exclude=["1..4"])
    with pytest.raises(satoku.UnsupportedError, match="9x9"):
        satoku.generate_many(1, blocks="2x5")


def test_variants_are_ordered_by_kinds_level_and_draft():
    order = {"seed": 1, "kinds": ["thermo", "kropki"], "level": "gentle", "blocks": "2x3"}
    train = satoku.generate_many(3, **order)
    test = satoku.generate_many(2, exclude=train, **order)
    assert len(set(train["puzzle"] + test["puzzle"])) == 5
    assert all("thermo" in puzzle for puzzle in train["puzzle"]) and max(train["rating"]) <= 2.4
    finished = satoku.generate(seed=1, draft="1" + "." * 15, kinds="arrow")
    assert finished.tolist()[0][0] == 1 and satoku.count(finished).count == 1
