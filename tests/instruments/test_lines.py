"""Lines held as places in a text, against plain string methods."""

from hypothesis import given, settings
from hypothesis import strategies as st

from shotline.instruments.readers.text.lines import split_lines


@settings(derandomize=True, deadline=None)
@given(st.text('019.,; \t"\n\naµ波🪨', max_size=60), st.integers(1, 3))
def test_lines_agree_with_splitting(text, step):
    expected = [(at, line) for at, line in enumerate(text.split("\n"), 1) if line.strip(' \t,;"')][::step]
    lines, texts = split_lines(text, "a text")[::step], [line for _, line in expected]
    assert list(lines) == expected
    assert lines.worded.tolist() == [not line.lstrip(' \t"')[0].isdigit() for line in texts]
    if lines:
        assert lines.joined() == "\n".join(texts)
        assert lines.count(",").tolist() == [line.count(",") for line in texts]
