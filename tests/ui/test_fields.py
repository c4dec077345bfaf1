import pytest

from explorer.ui.kit.fields import FINITE, Numbers


@pytest.mark.parametrize("typed", ["－１。５", "-1。5", "－1．5", "　−１，５", "－１５ｅ－１"])
def test_a_chinese_keyboard_s_number_is_read(typed):
    assert FINITE.read(typed) == -1.5


def test_so_is_its_list_and_a_raised_digit_is_no_digit():
    assert Numbers(FINITE, 3, 3).read("１，－２、３。５") == (1, -2, 3.5)
    with pytest.raises(ValueError, match="10²"):
        FINITE.read("10²")
