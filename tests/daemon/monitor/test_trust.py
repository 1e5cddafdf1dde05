"""What the page says of a burst: what to quote, what to doubt, and its other results."""

import numpy as np
import pytest
from playwright.sync_api import expect
from support.rig import BENCH, BENCH_DARK, bench_frame, of_type, run, run_json, until

import shotline
from shotline import Flag

pytestmark = pytest.mark.long
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def bench_daemon(monitored, tmp_path_factory):
    """Its model gives a possible `share` and an impossible `debt`. One class has markup for a name."""
    folder = tmp_path_factory.mktemp("bench")
    (folder / "bench.toml").write_text(BENCH)
    instrument, axis = shotline.load_instrument(folder / "bench.toml"), 400 + np.arange(200) / 2
    rows = "".join(f"{nm},{100 * (nm < 425)},{-10 * (nm < 425)}\n" for nm in axis)
    (folder / "share.csv").write_text("wavelength,share,debt\nintercept,0,0\n" + rows)
    shotline.import_model(folder / "share.csv", instrument, "total").save(folder / "share.npz")
    for name, shift_px in ("here", 0), ("there", 12):
        shots = [bench_frame(seed, shift_px) - 100.0 for seed in range(6)]
        np.savetxt(folder / f"{name}.csv", np.column_stack([axis, *shots]), delimiter=",")
    (folder / "classes.csv").write_text(f"file,class\nhere.csv,{MARKUP}\nthere.csv,other\n")
    shotline.train_classifier(folder / "classes.csv", instrument, on_remark=print).save(folder / "class.npz")
    models = "--model", folder / "share.npz", "--model", folder / "class.npz"
    return monitored("--instrument", folder / "bench.toml", *models, "--line", "Fe 415")


def shoot(daemon, page, target, dark=True, **start):
    with shotline.Sender(daemon.address, "bench") as sender, sender.burst(target, **start) as burst:
        if dark:
            burst.dark(BENCH_DARK)
        for seed in range(6):
            burst.shot(bench_frame(seed))
        if not dark:
            burst.shot(np.ones(3, np.uint16))
    expect(page.locator("#burst-title")).to_have_text(target)


def test_the_very_number_is_marked_and_its_flag_explained_by_click_key_and_tap(bench_daemon, visit):
    page = visit(bench_daemon.url, touch=True)
    shoot(bench_daemon, page, "marked")
    expect(page.locator("#estimate th.regression")).to_contain_text("quote this")
    marked = page.locator("#estimates tr", has=page.locator("[data-flagged]"))
    expect(marked).to_have_count(1)
    expect(marked).to_contain_text("debt")
    button, card = marked.get_by_role("button", name="impossible value"), page.locator("#explanation")
    for press in button.click, button.tap, lambda: button.press("Enter"):
        press()
        expect(card).to_be_visible()
        expect(card).to_contain_text(Flag.IMPOSSIBLE_VALUE.meaning)
        expect(card).to_contain_text(Flag.IMPOSSIBLE_VALUE.advice)
        page.keyboard.press("Escape")
        expect(card).to_be_hidden()
    expect(page.locator("#sampling")).to_be_hidden()


def test_a_burst_without_a_dark_says_so_live_and_when_opened(bench_daemon, visit):
    page = visit(bench_daemon.url)
    shoot(bench_daemon, page, "darkless", dark=False)
    seq = of_type(run_json("export", bench_daemon.data), "burst")[-1]["seq"]
    past = page.request.get(f"{bench_daemon.url}api/burst/{seq}").json()["burst"]
    assert past["frame_flags"]["shot"]["no_dark"] == 6
    assert past["shots_read"] == past["shots"] == 7  # with the rejected one
    expect(page.locator("#burst-note")).to_contain_text("no dark × 6")
    expect(page.locator("#burst-origin")).to_contain_text(f"#{seq}")
    expect(page.locator("#withheld")).to_contain_text("withheld")
    expect(page.locator("#estimates")).to_have_count(0)
    expect(page.locator("#details")).to_be_hidden()
    page.locator("#burst-note").get_by_role("button", name="1 rejected").click()
    expect(page.locator("#log")).to_contain_text("darkless")


def test_lines_are_numbers_and_markup_in_a_class_or_housekeeping_stays_text(bench_daemon, visit):
    page = visit(bench_daemon.url)
    shoot(bench_daemon, page, "noted", meta={"<b>note</b>": MARKUP, "distance_mm": 2673.25})
    ((name, line),) = of_type(run_json("export", bench_daemon.data), "burst")[-1]["lines"].items()
    rows = page.locator("#details tr")
    shown = rows.filter(has_text=name).locator("span").inner_text()
    assert float(shown) == pytest.approx(line["area"], abs=line["sd"])
    expect(rows.filter(has_text="class")).to_contain_text(MARKUP)
    expect(rows.filter(has_text="<b>note</b>")).to_contain_text(MARKUP)
    expect(rows.filter(has_text="distance_mm")).to_contain_text("2673.25")
    assert page.locator("main img, #details b").count() == 0


def test_a_posterior_that_waits_is_told_from_one_that_will_never_come(monitored, visit):
    daemon = monitored("--instrument", "marscode")
    run("simulate", "olivine", "--daemon", daemon.address, "--bursts", 1, "--rate", 0)
    until(lambda: daemon.status()["posteriors"] == 1)
    page = visit(daemon.url)
    page.locator("#diagnostics").get_by_role("button", name="R-hat").click()
    expect(page.locator("#explanation")).to_contain_text("1.01")
    expect(page.locator("#waiting")).to_be_empty()

    # The same state as it was a moment earlier, which is too brief to catch.
    state = page.request.get(f"{daemon.url}api/state").json()
    state["bursts"][0]["posteriors"], state["status"]["backlog"] = {}, 3
    page.route("**/api/state*", lambda route: route.fulfill(json=state))
    expect(page.locator("#waiting")).to_contain_text("Waiting to be sampled, as one of 3")
    page.unroute("**/api/state*")

    with shotline.Sender(daemon.address, "bench") as sender, sender.burst("empty"):
        pass
    expect(page.locator("#diagnostics")).to_contain_text("Not sampled, and will not be")
    expect(page.locator("#waiting")).to_be_empty()
