"""Mutated messages among intact ones, which must keep the numbers that they have when undisturbed."""

import json
from collections import Counter
from random import Random

import numpy as np
import pytest
import zmq
from fuzz import mutation
from support.rig import BENCH_DARK, PATIENCE_S, bench_frame, numbers, of_type

from shotline import InputError, Setup
from shotline.daemon.pipeline.streams import Pipeline
from shotline.daemon.protocol.encoder import BurstWriter
from shotline.daemon.protocol.messages import Envelope, Faulty, Frame, decode
from shotline.daemon.protocol.wire import DTYPES, pack, unpack

ODD = [*mutation.ODD, *DTYPES, b"", b"\0", "start", "shot", "dark", "stop", "skip", "titanium", "calibrated"]
SHOTS = [bench_frame(seed) for seed in range(4)]


def burst(source, stream):
    sent = []
    with BurstWriter(sent.append, known={"share": 40}, name="b") as writer:
        writer.dark(BENCH_DARK)
        for shot in SHOTS:
            writer.shot(shot)
    envelope = {"v": 1, "source": source, "stream": str(stream), "time": 1e9}
    return [fields | envelope | {"seq": seq} for seq, fields in enumerate(sent, 1)]


def mutant(rng, fields):
    if "data" in fields and rng.random() < 0.3:
        with np.errstate(all="ignore"):
            dtype = rng.choice(DTYPES)
            pixels = mutation.of_array(rng, SHOTS[0]).astype(complex).real.astype(dtype)
        return pack(fields | {"dtype": dtype, "data": pixels.tobytes()})
    if rng.random() < 0.5:
        return pack(mutation.of_value(rng, fields, ODD))
    return mutation.of_bytes(rng, pack(fields))


def mixed(seed):
    """An intact burst, with ten mutants around it in a second source's burst."""
    rng, intact, other = Random(seed), burst("intact", seed), burst("other", seed)
    places = Counter(rng.choices(range(len(other)), k=10))
    for at, pair in enumerate(zip(intact, other, strict=True)):
        yield from (mutant(rng, other[at]) for _ in range(places[at]))
        yield from map(pack, pair)


def undisturbed(setup):
    return numbers(Pipeline(setup).process(decode(pack(each)) for each in burst("intact", 0)).results)


def intact(results):
    return numbers(result for result in results if result["source"] == "intact")


@pytest.mark.parametrize("mutants", [3_000, pytest.param(100_000, marks=pytest.mark.slow)])
def test_the_pipeline_accounts_for_mutants_and_keeps_the_numbers_of_the_rest(bench, trial, mutants):
    setup, seen = Setup.load(bench), Counter()
    expected = undisturbed(setup)
    for seed in range(mutants // 10):
        with trial(seed):
            messages = []
            for packed in mixed(seed):
                try:
                    messages.append(decode(packed))
                except InputError:
                    seen["undecodable"] += 1
            messages = [message for message in messages if isinstance(message, Envelope)]
            results = Pipeline(setup).process(messages).results
            json.dumps(unpack(pack({"results": results})), allow_nan=False)
            assert intact(results) == expected
            frames = sum(isinstance(message, Frame | Faulty) for message in messages)
            answered = [r for r in results if r["type"] in ("shot", "dark") or "message" in r]
            assert frames <= len(answered) <= len(messages)
            seen.update(result["type"] for result in results)
    assert seen["burst"] >= mutants // 10
    assert min(seen["undecodable"], seen["rejected"]) > mutants // 10


@pytest.mark.parametrize("mutants", [500, pytest.param(5_000, marks=pytest.mark.slow)])
def test_a_daemon_keeps_the_numbers_of_intact_frames_among_mutants(serve, bench, mutants):
    daemon = serve("--instrument", bench)
    with zmq.Context() as context, context.socket(zmq.DEALER) as dealer:
        dealer.rcvtimeo, dealer.linger = 1000 * PATIENCE_S, 0
        dealer.connect(f"tcp://{daemon.address}")
        for seed in range(mutants // 10):
            for packed in mixed(seed):
                dealer.send(packed)
            dealer.send(pack({"v": 1, "type": "hello", "request": str(seed)}))
            while unpack(dealer.recv()).get("request") != str(seed):
                pass
    results = daemon.results()
    assert intact(results) == undisturbed(Setup.load(bench)) * (mutants // 10)
    assert len(of_type(results, "rejected")) > mutants // 10
