import pytest

from shotline.errors import InputError
from shotline.instruments.readers.text import cells, lines
from shotline.instruments.readers.text.cells import read_sheet


@pytest.fixture
def sheet(tmp_path):
    def read(content):
        path = tmp_path / "table.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_sheet(path)

    return read


@pytest.mark.parametrize(
    "text",
    [
        "wavelength,SiO2\nintercept,26.5\n246.63,-3.25\n",
        "\ufeffwavelength;SiO2\r\nintercept;26,5\r\n246,63;-3,25\r\n",
        "wavelength\tSiO2\t\nintercept\t26,5\t\n\t\t\n246,63\t-3,25\t",
        "wavelength  SiO2\n intercept 26,5\n 246,63   -3,25\n",
        '"wavelength","SiO2"\n"intercept","26,5"\n"246,63","-3,25"\n',
        "wavelength , SiO2,,\n,,,\nintercept , 2.65e1,,\n246.63 , −3.25,,\n",
    ],
)
def test_every_way_of_saving_gives_the_same_table(sheet, text):
    table = sheet(text)
    header, intercept, weight = table.rows
    assert (header.cells, intercept.cells[0]) == (["wavelength", "SiO2"], "intercept")
    assert [table.number(intercept, 1), table.number(weight, 0), table.number(weight, 1)] == [
        26.5,
        246.63,
        -3.25,
    ]


def test_text_stays_text_and_rows_know_their_lines(sheet):
    table = sheet('Standards of 2024\n\nfile,sample,SiO2,MgO\na.csv,"007, É\nb",,7.2\nb.csv,BHVO 2,5,1\n')
    assert [(row.line, row.cells) for row in table.rows[2:]] == [
        (4, ["a.csv", "007, É\nb", "", "7.2"]),
        (6, ["b.csv", "BHVO 2", "5", "1"]),
    ]


@pytest.mark.parametrize("cell", ["n/a", "NaN", "inf", "1e999", "1_0", "1.234", "1.234,5", ""])
def test_a_cell_that_is_no_number_is_named(sheet, cell):
    table = sheet(f"a;1,5\nb;2,5\nc;{cell}\n")
    with pytest.raises(InputError, match=r"table.csv, line 3, column 2: found"):
        table.number(table.rows[2], 1)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "line 1: the file is empty"),
        (bytes(range(256)), "binary data"),
        (b"a\t865\nb\t1,082\n", "line 2: '1,082' could be a decimal"),
    ],
)
def test_refusals(sheet, content, message):
    with pytest.raises(InputError, match=message):
        sheet(content)


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_LINES", "MAX_COLUMNS", "MAX_SHEET_CELLS"])
def test_limits(sheet, monkeypatch, limit):
    monkeypatch.setattr(lines if limit == "MAX_LINES" else cells, limit, 3)
    with pytest.raises(InputError, match="limit"):
        sheet("1,2,3,4,5\n" * 5)


WESTERN = ["Å", "Cu (µg/g)", "T (°C)", "Wellenlänge [Å]", "grès ± 0.6", "Größe – 5 ‰"]


@pytest.mark.parametrize("rows", [1, 3000])
@pytest.mark.parametrize(
    ("title", "encoding"),
    [(title, encoding) for title in WESTERN for encoding in ("cp1252", "utf-8", "utf-16", "utf-16-le")]
    + [("波长", "gb18030"), ("暗背景", "gb18030"), ("波长", "utf-8-sig")],
)
def test_a_few_letters_tell_the_encoding(tmp_path, title, encoding, rows):
    numbers = "392.05,900.5\n" * rows
    for text in (f"{title},counts\n{numbers}", f"{numbers}{title}\n"):
        (tmp_path / "table.csv").write_bytes(text.replace("\n", "\r\n").encode(encoding))
        assert cells.read_text(tmp_path / "table.csv") == text
