"""Seeded damage to bytes, to nested values, to arrays and to the members of a zip archive."""

import io
import math
import zipfile

import numpy as np

NUMBERS = [0, 1, -1, 2, 255, 100_000, 2**31, 2**62 - 1, 2**63, -(2**63), 0.5, 1e-300, 1e30, 1e308, -1e308]
ODD = [*NUMBERS, math.nan, math.inf, None, True, "", "x" * 300, "\0", "é\n", [], {}, [[]], {"a": {}}]
TOKENS = (
    b'\n \r \0 \xff , ; \t " # - . e nan inf 1e999 1e308 -1e308 0 99999999999999999999 ( < % \xc2\xb2'.split(
        b" "
    )
)


def of_bytes(rng, content):
    data = bytearray(content)
    for _ in range(rng.choice([1, 1, 2, 5])):
        at = rng.randint(0, min(len(data), rng.choice([128, len(data)])))  # headers matter most
        end = at + rng.choice([1, 1, 2, 8, 100])
        match rng.randrange(7):
            case 0 | 1:
                data[at : at + 1] = bytes(byte ^ 1 << rng.randrange(8) for byte in data[at : at + 1])
            case 2:
                data[at:end] = rng.randbytes(end - at)
            case 3:
                del data[at : rng.choice([end, len(data)])]
            case 4:
                data[at:at] = data[at:end] * rng.choice([1, 50])
            case _:
                data[at : rng.choice([at, end])] = rng.choice(TOKENS)
    return bytes(data)


def of_value(rng, value, odd=ODD):
    """A copy with one change, at any depth."""
    if isinstance(value, dict) and value and rng.random() < 0.97:
        key = rng.choice(list(value))
        rest = {name: each for name, each in value.items() if name != key}
        return rest if rng.random() < 0.1 else rest | {key: of_value(rng, value[key], odd)}
    if isinstance(value, list) and value and rng.random() < 0.9:
        at = rng.randrange(len(value))
        middle = rng.choice([[], [value[at]] * 2, *[[of_value(rng, value[at], odd)]] * 3])
        return value[:at] + middle + value[at + 1 :]
    return rng.choice(NUMBERS if isinstance(value, int | float) and rng.random() < 0.7 else odd)


def of_array(rng, array):
    array = np.array(array, ndmin=1)
    match rng.randrange(8):
        case 0:
            return np.delete(array, -1, rng.randrange(array.ndim))
        case 1:
            return rng.choice([array.T, array[None], array[0], array[:0], array[:1], array[::-1]])
        case 2:
            return array.astype(rng.choice(["i1", "u8", "f2", ">f8", "c8", "?", "S3", "g"]))
        case 3:
            return array * rng.choice([0.0, -1.0, 0.5, 1e20, 1e300, 1e-300])
        case 4:
            return np.repeat(array, 2, rng.randrange(array.ndim))
    array = array.astype(float)
    at = rng.choice([0, -1, rng.randrange(array.size)])
    array.flat[at] = rng.choice([*NUMBERS, math.nan, array.max() + 1, array.flat[at] + 0.5])
    return array


def zipped(members, compression=zipfile.ZIP_STORED):
    with zipfile.ZipFile(file := io.BytesIO(), "w", compression) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def of_member(rng, content):
    """The damage lies behind a sound checksum."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    name = rng.choice(list(members))
    return zipped(members | {name: of_bytes(rng, members[name])})
