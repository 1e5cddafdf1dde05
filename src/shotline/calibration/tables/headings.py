"""The headings of a certificate of analysis: a quantity's name and unit, or why a column is no quantity."""

import re
import unicodedata
from dataclasses import dataclass

_SYMBOLS = """H He Li Be B C N O F Ne Na Mg Al Si P S Cl Ar K Ca Sc Ti V Cr Mn Fe Co Ni Cu Zn Ga Ge As Se Br
Kr Rb Sr Y Zr Nb Mo Tc Ru Rh Pd Ag Cd In Sn Sb Te I Xe Cs Ba La Ce Pr Nd Pm Sm Eu Gd Tb Dy Ho Er Tm Yb Lu Hf
Ta W Re Os Ir Pt Au Hg Tl Pb Bi Ra Th U Pu"""
ELEMENTS = {symbol.lower(): symbol for symbol in _SYMBOLS.split()}
_NAMES = ELEMENTS | {"fo": "Fo", "fa": "Fa", "loi": "LOI", "h2o+": "H2O+", "h2o-": "H2O-"}
_NAMES |= {"h2op": "H2O+", "h2om": "H2O-"}  # as GEOROC writes them
_SPELT_OUT = {"iron": "Fe", "sulfur": "S", "sulphur": "S", "carbon": "C"}
MAX_HEADING = 200


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_PERCENT = r"(?:%|pct|per ?cent)"
_BASIS = r"(?:m/m|w/w|by (?:weight|mass)|(?:wt|m|mol|at|vol)\b\.?)"
_MASS = r"(?:[cmμunpk]?g)"
_UNIT = _pattern(
    rf"(?:(?:wt|weight|mass|(?<![a-z])(?:mole?|at|atom|atomic|vol|(?-i:w)))[. _-]*)?{_PERCENT}"
    rf"(?: ?{_BASIS}| ?\({_BASIS}\))?"
    rf"|pp[mb][wa]?(?![a-z])|‰|(?<![a-z])(?:ppt|gpt|opt|wt|(?:{_MASS}|oz|[mμun]?mol) ?[/_] ?"
    rf"(?:(?:100 ?)?{_MASS}|t|ton|tonne|m?l)|{_MASS}[ .·*]?(?:k?g|t) ?\^?-1)(?![a-z])"
)
_SAME_UNIT = {"ppmw": "ppm", "ppbw": "ppb", "gpt": "g/t", "g/tonne": "g/t", "opt": "oz/t"}
_SAME_UNIT |= dict.fromkeys(("wt", "g/100g", "cg/g"), "wt%")
_BRACKETS = re.compile(r"[(\[{【]([^()\[\]{}【】]*)[)\]}】]")
_FOOTNOTE = re.compile(r"(?<![⁻-])[*†‡§¹²³⁴-⁹ᵃᵇᶜᵈᵉ]+(?=$|[ (\[])")
_QUALIFIER = _pattern(
    r"(?<![a-z])(?:xrf|(?:la-)?icp(?:-?(?:ms|oes|aes))?|i?naa|aas|epma|leco|certified|recommended|value"
    r"|mean|conc(?:entration)?|content|mass fraction)(?![a-z])\.?"
)
_STATISTIC = _pattern(
    r"±|\+/?-(?!\w)|σ(?![a-z])|\b(?:68|9[059]) ?%|(?<![a-z])(?:r?sd|s\.d|std?[. ]?dev|stdv?|sigma|deviation"
    r"|variance|rmse[a-z]*|sem|err|errors?|unc|uncert[a-z]*|conf|confidence|tolerance|ci|limits?|lo[dq]|m?dl"
    r"|precision|accuracy|coverage factor|(?:number|nbr|no\.?) of)(?![a-z])|(?<![a-z\d])[123] ?se?(?![a-z])"
)
_STATISTIC_OF_FORMULA = _pattern(r"low(?:er)?|high|upper|min|max|range|count|cv|se|[nsu]")
_NO_QUANTITY = _pattern(r"|no\.?|nr\.?|#|id|index|unnamed: \d+|(?:less |-)?o ?[=≡].*|less o")
_TOTAL = _pattern(r"(?<![a-z])(?:totals?|tot)(?![a-z])\.?|(?<=[o3ecs])(?:total|tot)\b|^Σ")
_SUM = _pattern(r"(?<![a-z])(?:sum|summe|somme|suma|subtotal)(?![a-z])|^∑")
_SUMMED = _pattern(
    r"(?:of|all|spectrum|oxides?|majors?|elements?|analytical|ree|alkalis?|with|incl?|loi|[\W\d])*"
)
_LOSS = _pattern(r"l\.?o\.?i\.?(?: ?(?:at )?\d+ ?°?c?)?|(?:loss on ignition|ignition loss|ig\.? ?loss).*")


@dataclass(frozen=True)
class Heading:
    """`unit` is empty if none is stated. `fault` says why the column is no quantity."""

    name: str
    unit: str = ""
    fault: str | None = None


def usual_case(name: str, capitals: bool = False) -> str:
    """sio2 as SiO2. CO is cobalt only in a header that is all in `capitals`. Other names stay as they are."""
    plain = unicodedata.normalize("NFKC", name).lower().replace(" ", "")
    if name == "CO" and not capitals:
        return name
    if plain in _NAMES:
        return _NAMES[plain]
    oxide = re.fullmatch(r"([a-z]{1,2}?)(\d?o\d*t?)", plain)
    return ELEMENTS[oxide[1]] + oxide[2].upper() if oxide and oxide[1] in ELEMENTS else name


def is_formula(name: str) -> bool:
    """Whether this is an element, an oxide or another name with a usual spelling, in any letter case."""
    return usual_case(name.lower()) != name.lower()


def usual_unit(name: str) -> str:
    return "mol%" if name in ("Fo", "Fa") else "wt%"


def is_unit(text: str) -> bool:
    return bool(_UNIT.fullmatch(_plain(text).strip("()[]{} ")))


def is_statistic(text: str) -> bool:
    """Whether a heading is that of an uncertainty, a limit or a count."""
    words = re.findall(r"[^\W_]+", _UNIT.sub(" ", text := _plain(text)))
    if _STATISTIC.search(text):
        return True
    # S, N, U and Se are elements unless they follow one, and low-Ca pyroxene is a mineral.
    if len(words) == 2 and "/" not in text and is_formula(words[0]) and not is_formula("".join(words)):
        return bool(_STATISTIC_OF_FORMULA.fullmatch(words[1]))
    alone = len(words) == 1 or (len(words) == 2 and is_formula(words[1]))
    return alone and not is_formula(words[0]) and bool(_STATISTIC_OF_FORMULA.fullmatch(words[0]))


def read_unit(text: str) -> str:
    """The usual spelling of a cell in a row of units."""
    text = _QUALIFIER.sub("", _plain(text)).strip("()[]{}-, ")
    if not (found := _UNIT.search(text)):
        return text
    unit = found[0].lower()
    if re.search(_PERCENT, unit):
        share = re.search("mol|vol|at", unit)
        return f"{share[0]}%" if share else "%" if re.fullmatch(_PERCENT, unit) else "wt%"
    unit = re.sub(rf"^({_MASS})[ .·*]?(k?g|t) ?\^?-1$", r"\1/\2", unit).replace(" ", "").replace("_", "/")
    return _SAME_UNIT.get(unit, re.sub("^[uμ]", "µ", unit))


def units_in_title(text: str) -> set[str]:
    """The units that a line above a table names. The 95% of a confidence level is none."""
    text = re.sub(rf"(?i)(?<![a-z\d])[\d.,]+ ?{_PERCENT}", " ", _plain(text))
    return {read_unit(found[0]) for found in _UNIT.finditer(text)}


def read_heading(text: str) -> Heading:
    """The unit may stand before or after the name. Total iron as FeO, in any wording, is named FeOT."""
    text = re.sub(r"(?i)\b(FeO|Fe[2₂]O[3₃])\*", r"\1T", text[:MAX_HEADING])
    written = text = _plain(_FOOTNOTE.sub("", text))
    if is_statistic(text):
        return Heading(text, fault="it is an uncertainty, a limit or a count")
    text = re.sub(r"(?i)\((t|tot|total)\)", " total", text)
    text = re.sub(r"(?i)(?<=H2O)\(([+-])\)", r"\1", text)
    unit = ""
    if found := _UNIT.search(text):
        unit = read_unit(found[0])
        before = re.sub(r"(?i)(?<=.) in $", "", text[: found.start()])
        text = f"{before} {text[found.end() :]}"
    name = _trimmed(_BRACKETS.sub(" ", text))
    if _LOSS.fullmatch(name.replace("_", " ")):
        return Heading("LOI", unit)
    if is_formula(bare := _trimmed(_QUALIFIER.sub(" ", name))):
        name = bare
    for inside in map(_trimmed, _BRACKETS.findall(text)):
        if is_formula(inside) and len(name) > 3 and name.isalpha() and not is_formula(name):
            name = inside  # Gold (Au)
        elif inside and not _QUALIFIER.fullmatch(inside) and not re.fullmatch(r"[a-e1-9]", inside):
            name, unit = (f"{name} ({inside})", unit) if unit else (name, inside.strip("-"))
    first, *others = re.split(r", ?| ", name)
    if len(others) == 1 and is_formula(first):
        if f"{first}," in name and others[0].isalpha() and not _TOTAL.search(name):
            name = first  # Au, Gold
        elif not unit and "/" in others[0]:
            name, unit = first, others[0]
    return _total(name, unit) or Heading(
        name or written, unit, "it is not a quantity" if _NO_QUANTITY.fullmatch(name) else None
    )


def _total(name: str, unit: str) -> Heading | None:
    """A sum of columns, or all of one element."""
    rest = _trimmed(_TOTAL.sub(" ", name).replace("_", " "))
    marked = re.fullmatch(r"(?i)t[ ._-]?(fe|feo|fe2o3)|(fe|feo|fe2o3)[ ._-]?t", name)
    if marked or _TOTAL.search(name):
        formula = marked[1] or marked[2] if marked else re.sub(r"(?i).*\bas |^(?:iron|fe) (?=fe)", "", rest)
        formula = usual_case(_SPELT_OUT.get(formula.lower(), formula).strip("() -"))
        if is_formula(formula) and formula != "LOI":
            return Heading(formula + "T" if formula in ("FeO", "Fe2O3") else formula, unit)
        if _SUMMED.fullmatch(rest):
            return Heading(name, unit, "it is a sum")
    return Heading(name, unit, "it is a sum") if _SUM.search(name) else None


def _plain(text: str) -> str:
    text = " ".join(unicodedata.normalize("NFKC", text[:MAX_HEADING]).replace("−", "-").split())
    text = re.sub(r"(?i)parts per ([mb])illion|p\.p\.([mb])\.?", r"pp\1\2", text)
    return re.sub(r"(?i)(?<=g) per (?=k?g|t)", "/", text)


def _trimmed(text: str) -> str:
    return re.sub(r" -$|^- ", "", " ".join(text.split()).strip(" _,/:;."))
