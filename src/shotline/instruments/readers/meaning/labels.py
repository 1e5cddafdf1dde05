"""What the label of a row, column or array says that it holds, and what unit a header gives the axis."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal

Role = Literal["wavelength", "pixel", "foreign", "shot", "dark", "centre", "other", "unknown"]
"""A "foreign" axis holds no wavelengths. A "centre" is a mean or a processed copy of the shots."""

PROCESSED = r"corrected|subtracted|processed|normali[sz]ed|smoothed|korrigiert|corrig[ée]e?|corregid[oa]"

_FILLER = r"intensit(y|ies)|counts?|spectr(um|a)|spektrum|signal|values?|data|of|all|shots?|frames?|raw"
_ROLES: dict[Role, str] = {
    "wavelength": r"(wave ?lengths?|waves?|wl|wvl|wav|lambda|λ|nm|wellenl\S+nge|longueur d onde|golflengte"
    r"|longitud de onda|comprimento de onda|lunghezza d onda|długość fali|длина волны|波长|波長|파장)"
    r"( (in|nm|нм|um|µm|μm|\w|angstroms?|air|vac|vacuum|[dv]?uv|vio|vis|v?nir|ir|ch|channel))*",
    "pixel": r"(pixels?|px|pix|píxel|пиксель|像素|ピクセル|픽셀)( (number|no|nr|index))?",
    "foreign": r"(wave ?numbers?|wellenzahl|nombre d onde|raman ?shift|波数|拉曼位移)( cm)?|frequency"
    r"|(photon )?energy( ev)?",
    "dark": r"(darks?|backgrounds?)( (current|ref|reference|scan|noise|[dv]?uv|vio|vis|v?nir|ch|channel))?"
    r"|bg|bkg|bkgd|dunkel(spektrum|strom)?"
    r"|(hinter|unter)grund|(bruit de )?fond|obscurité|oscuro|fondo|escuro|fundo|buio|donker|achtergrond"
    r"|tło|фон|темновой( (ток|спектр))?"
    r"|暗(背景|电流|電流|光谱|噪声)?|背景(光谱)?|ダーク|バックグラウンド|다크|배경",
    "centre": rf"mean|average|avg|ave|median|sum|total|mittel(wert)?|summe|moyenne|promedio|média|среднее"
    rf"|平均值?|net(to)?|fit(ted)?|(absolute )?(ir)?radiance|.*({PROCESSED})( .*)?",
    "other": r"r?sd|std|st ?d? ?dev|standard (deviation|error)|sigma|var|variance|sem|err|error|uncertainty"
    r"|min|max|minimum|maximum|pp|peak to peak|snr|irf|index|unnamed|time ?stamp"
    r"|(white )?ref(erence)?|référence|referenz(spektrum)?|refer[eê]ncia|riferimento|参考(光谱)?|参比|参照"
    r"|reflectance|reflection|transmittance|transmission|absorbance|absorption|透过率|反射率|吸光度",
}
_INITIALS: dict[str, Role] = {"w": "wavelength", "d": "dark", "r": "other", "s": "unknown", "p": "centre"}

NO_WAVELENGTHS = {
    "wavenumbers": r"cm\W{0,3}[1¹]|1 ?/ ?cm|wave ?numbers?|raman ?shifts?",
    "eV": r"(?<![a-z])k?ev\b",
    "time": r"^(time|delay|zeit) ?([(\[].*)?$",
    "mass": r"^m ?/ ?z$",
    "angle": r"^2[ -]?(theta|θ)",
}
_UNITS = NO_WAVELENGTHS | {
    "nm": r"(?<![a-z])(?<![(\[]0[.,]1 )nm(?![a-z])|nanomet(er|re)s?",
    "Å": r"[aå]ngstr(o|ö|oe)ms?|(?<![a-z])(å|ang|aa)\b|([(\[_/=:]|\bin|units?)\s*a\b(?!\.)"
    r"|埃|[(\[]0[.,]1 nm",
    "µm": r"(?<![a-z])[uµμ]m\b|microns?|micromet(er|re)s?",
}
_OF_THE_AXIS = re.compile(
    r"(x|axis|abscissa|units?|wavelengths?|wave|lambda|spectral|spectrum|calibration|label|type|mode|range"
    r"|scale|data|values|all|the|of|to|are|is|in|given|air|vac|vacuum|rel|einheit|unité|unidad)+"
)


def stem(name: str) -> str:
    """Without its numbers."""
    return re.sub(r"\d+", "", name)


def words_of(name: str) -> list[str]:
    """In lower case, without numbers or a unit in brackets."""
    return re.findall(r"[^\W\d_]+", re.sub(r"[(\[\uff08].*", "", name[:200].lower()))


@lru_cache(maxsize=4096)
def role(name: str) -> Role:
    """What a label says. All of it must fit, so that a rock named `dark basalt` is no dark."""
    if re.fullmatch(r"(shot|spec|spectrum|scan|frame|pulse|line)[ _#]*\d{1,9}( \(.*)?", name.lower()):
        return "shot"
    if re.fullmatch(r"(std|ref|reference|pp)[ _#-]*\d+", name.lower()):
        return "unknown"  # a numbered standard, not a standard deviation
    if re.match(r"% ?(t|r|tr)\b", name.lower()):
        return "other"
    text = " ".join(word for word in words_of(name) if not re.fullmatch(_FILLER, word))
    return next((role for role, pattern in _ROLES.items() if re.fullmatch(pattern, text)), "unknown")


def roles_of(names: Sequence[str]) -> list[Role]:
    """What labels say together: `W D R S P` are initials, and `Intensity` beside `Raw` is processed."""
    if not any(names):
        return ["unknown"] * len(names)
    if names[0].lower() == "w" and all(name.lower() in _INITIALS for name in names):
        return [_INITIALS[name.lower()] for name in names]
    roles = [role(name) for name in names]
    words = {at: words_of(name) for at, name in enumerate(names) if name and roles[at] == "unknown"}
    plain = [at for at, own in words.items() if own and all(re.fullmatch(_FILLER, word) for word in own)]
    if any("raw" in words[at] for at in plain):
        for at in plain:
            roles[at] = "unknown" if "raw" in words[at] else "centre"
    return roles


def is_axis_label(name: str) -> bool:
    return role(name) in {"wavelength", "pixel"}


def names_axis(cells: list[str]) -> bool:
    """Whether a header row names an axis among its columns. `Pixels,2048` is a setting."""
    setting = len(cells) == 2 and bool(re.fullmatch(r"\d\d[\d.,]*", cells[1]))
    labels = [*cells[:2], *cells[-2:]] if len(cells) > 8 else cells
    return not setting and any(map(is_axis_label, labels))


@lru_cache(maxsize=256)
def unit_in(text: str) -> str:
    """The unit of an axis that a text names: "nm", "Å", "µm", one of `NO_WAVELENGTHS`, or else ""."""
    return next((unit for unit, pattern in _UNITS.items() if re.search(pattern, text.lower())), "")


def axis_statement(lines: Iterable[str]) -> str:
    """The header line that gives the axis its unit and says nothing else, as `Slit: 10 µm` does not."""
    found = []
    for line in lines:
        if len(line) > 120 or not (unit := unit_in(line)):
            continue
        rest = re.sub(_UNITS[unit], " ", line.lower())
        letters = "".join(re.findall(r"[^\W\d_]", rest))
        if letters and not _OF_THE_AXIS.fullmatch(letters):
            continue
        if re.search(r"unit|einheit|unidad|axis|abscissa|x ?label", line.lower()):
            return line
        is_setting = len(re.findall(r"\d[\d.,]*", rest)) == 1  # such as the laser's wavelength
        if re.search(r"wave|lambda|calibration|spectral", letters) and not is_setting:
            found.append(line)
    return found[0] if found else ""
