import pytest

from shotline import InputError, load_instrument, load_scenario
from shotline.emulating.design import load_design

DEEP = {
    "arrays": "a = " + "[" * 5000 + "]" * 5000,
    "inline": "a = " + "{a = " * 100 + "1" + "}" * 100,
    "key": "extends" + ".a" * 3000 + " = 1",
    "quoted": "extends" + ' . \'a\'."\\""' * 1500 + " = 1",
    "header": "[extends" + ".a" * 3000 + "]",
}


@pytest.mark.parametrize("load", [load_instrument, load_scenario, load_design])
@pytest.mark.parametrize("kind", DEEP)
def test_deep_nesting_is_refused_in_a_line(tmp_path, load, kind):
    (path := tmp_path / "deep.toml").write_text(DEEP[kind])
    with pytest.raises(InputError, match=r"deep.toml: tables or arrays are nested more than 32 deep$"):
        load(path)
