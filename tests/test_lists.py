from pathlib import Path

from shotline.arguments import as_list
from shotline.plurals import listed


def test_one_value_or_several_become_a_list():
    assert as_list("Li 670.8") == ["Li 670.8"]
    assert as_list(Path("a.csv")) == [Path("a.csv")]
    assert as_list(0) == [0]
    assert as_list(iter(("a", "b"))) == ["a", "b"]
    assert as_list(None) == []


def test_a_long_list_says_how_many_it_leaves_out():
    assert listed("abc", most=3) == "a, b, c"
    assert listed(map(str, range(1502)), most=2, separator="; ") == "0; 1 and 1,500 more"
