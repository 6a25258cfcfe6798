from games.tables.codes import ALPHABET, LENGTH, new_code, tidy_code


def test_codes_are_too_many_to_guess():
    assert len(ALPHABET) ** LENGTH > 10**10
    assert len({new_code() for _ in range(1000)}) == 1000


def test_s14_codes_have_no_look_alikes():
    for alike in ("0OQ", "1IL", "2Z", "5S", "6G", "8B", "UV"):
        assert len(set(alike) & set(ALPHABET)) <= 1


def test_s14_a_code_may_be_typed_loosely():
    assert tidy_code(" kq7m-2x ٣٤\n") == "KQ7M2X34"
