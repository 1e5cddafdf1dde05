"""Send one simulated burst to `shotline serve --instrument marscode`, and print its composition.

Run it as `python examples/send_and_read.py [HOST:PORT]`.
"""

import sys

import shotline

address = sys.argv[1] if len(sys.argv) > 1 else "127.0.0.1:5570"
recording = next(shotline.simulate(shotline.load_scenario("olivine"))).recording

with shotline.Sender(address, source="bench") as sender, sender.burst(target="pellet") as burst:
    burst.dark(recording.darks[0][1])
    for frame in recording.shots:
        burst.shot(frame)

with shotline.Subscriber(address) as results:
    print(next(r["composition"] for r in results if r["type"] == "burst" and r["burst"] == burst.name))
