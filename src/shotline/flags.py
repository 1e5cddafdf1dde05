"""Every flag that a result can carry, with its meaning and what to do about it."""

from enum import StrEnum
from typing import Self


class Flag(StrEnum):
    """A word in a result's `flags`. It equals its plain string, so `Flag.MISFIRE in result["flags"]` works.

    Attributes:
        meaning: one or two sentences, the same as in the manual.
        advice: what to do about it, also as in the manual.
        withholds: whether the result then has no `composition` or `parameters`.
    """

    meaning: str
    advice: str
    withholds: bool

    def __new__(cls, word: str, withholds: bool = False, meaning: str = "", advice: str = "") -> Self:
        flag = str.__new__(cls, word)
        flag._value_, flag.withholds, flag.meaning, flag.advice = word, withholds, meaning, advice
        return flag

    def __repr__(self) -> str:
        return repr(self.value)

    SATURATED = (
        "saturated",
        False,
        "Some pixels are full, and their values count as lower bounds.",
        "Read a saturated line's area as a lower bound. "
        "To avoid it, lower the exposure or the laser's energy.",
    )
    TOO_SATURATED = (
        "too_saturated",
        True,
        "A model needs pixels that are full, or over half of the frame is full, or its dark is.",
        "Lower the exposure or the laser's energy, and shoot again.",
    )
    MISFIRE = (
        "misfire",
        True,
        "No line stands above the noise, or the shot is a hundred times fainter than those before it.",
        "A few do no harm. If there are many, check the laser, the focus and the aim.",
    )
    NO_DARK = (
        "no_dark",
        True,
        "The shot is raw, with no covered pixels, and no usable dark came before it in its burst.",
        "Send a dark before the shots of each burst. Check whether it was lost, rejected or lit.",
    )
    SPIKE = (
        "spike",
        True,
        "A cosmic ray struck the shot.",
        "Nothing. The shot stays out of the burst's mean.",
    )
    SPIKE_REMOVED = (
        "spike_removed",
        False,
        "A slight cosmic ray was taken out of the shot.",
        "Nothing, unless a result rests on one narrow line of this shot.",
    )
    LIT_DARK = (
        "lit_dark",
        False,
        "The dark has emission lines in it, and is not used.",
        "Take darks with the laser off, and check that shots are not sent as darks.",
    )
    NO_SIGNAL = (
        "no_signal",
        True,
        "The model's points sum to nothing, so they cannot be normalised.",
        "Check that the spectrum has light in the model's range of wavelengths.",
    )
    MODEL_FAILED = (
        "model_failed",
        True,
        "An imported network failed, ran out of time or gave no number, or is paused after doing so. "
        "Other models' quantities are still given.",
        "Look for the cause in the daemon's log. Swap the model if it goes on.",
    )
    NO_GAIN = (
        "no_gain",
        True,
        "The frame is not calibrated, and the instrument has no gain table.",
        "Add a gain table to the instrument, or send calibrated frames.",
    )
    TITANIUM = (
        "titanium",
        True,
        "The burst is on titanium, and only measures drift.",
        "Nothing. Later bursts use its drift.",
    )
    DRIFTED = (
        "drifted",
        False,
        "A wavelength drift above the instrument's limit was corrected.",
        "Use the numbers. If the drift grows, check the temperature and calibrate the wavelengths again.",
    )
    DRIFT_UNKNOWN = (
        "drift_unknown",
        True,
        "The wavelength drift could be neither measured nor taken from an earlier measurement.",
        "Shoot titanium or a target with strong lines, and then this target again.",
    )
    CONTINUUM_NOT_CONVERGED = (
        "continuum_not_converged",
        False,
        "Continuum removal reached its iteration limit.",
        "Look at the clean spectrum's baseline before you trust weak lines.",
    )
    OUT_OF_DOMAIN = (
        "out_of_domain",
        True,
        "The spectrum is not of the kind that the model knows. Its raw output is kept as extrapolated.",
        "Do not quote that output. If a whole burst has it, check the instrument, the level and the model.",
    )
    UNCONSTRAINED = (
        "unconstrained",
        False,
        "The spectrum tells nothing of some quantities. They are left out, and any others are given.",
        "Use those that are given. The others need more signal, or a range that holds their lines.",
    )
    NOT_OXIDES = (
        "not_oxides",
        True,
        "The target is a salt or an ore, so oxides are far from all of it. Their shares are extrapolated.",
        "Report the material and the elements found, and not the oxides.",
    )
    PARTIAL_TOTAL = (
        "partial_total",
        False,
        "The oxides are scaled to 100, but over 5 wt% of the target is something else.",
        "Multiply the oxides by the share that is not left out, for shares of the whole target.",
    )
    IMPOSSIBLE_VALUE = (
        "impossible_value",
        False,
        "A concentration's whole interval is below 0 or above 100%. It is not clipped.",
        "Do not quote that value. Train with standards that are more like the target.",
    )
    IMPOSSIBLE_TOTAL = (
        "impossible_total",
        False,
        "The values in wt% sum to more than 100, by more than their intervals allow.",
        "Doubt every value in the sum. Train with standards that are more like the target.",
    )
    NO_GOOD_SHOTS = (
        "no_good_shots",
        True,
        "No shot of the burst could go into its mean.",
        "See the flags of its shots, and its rejected frames. Fire more shots than the cleaning shots.",
    )
    CLOCK_JUMP = (
        "clock_jump",
        False,
        "The sender's clock jumped before this frame, or within this burst.",
        "Check the sender's clock, and order results by their numbers. The spectra are not affected.",
    )
    SCAN = (
        "scan",
        False,
        "The burst is an image or part of one. Its numbers are of its mean spectrum. It is not sampled.",
        "Use its map for the values at each position.",
    )
    BAD_META = (
        "bad_meta",
        False,
        "Some housekeeping was past the limits, and is left out. The frame is used.",
        "Send fewer or shorter housekeeping values.",
    )
    MISSING_FRAMES = (
        "missing_frames",
        False,
        "Some of the burst's frames never came.",
        "The mean is of those that came. Look for a full spool, or a bridge whose input dropped frames.",
    )
    INCOMPLETE = (
        "incomplete",
        False,
        "The burst was aborted, or never stopped.",
        "Check that enough shots were used, and why the sender stopped.",
    )
    REJECTED = (
        "rejected",
        True,
        "The message could not be used, and its reason says why.",
        "Correct the field that the reason names. Most often the sender's instrument is not the daemon's.",
    )
    STUCK = (
        "stuck",
        False,
        "The chains did not mix: an R-hat is above 1.01, or there are under 400 effective draws.",
        "Do not rely on the intervals of those parameters. Quote the burst's composition if it has one.",
    )
    DEADLINE = (
        "deadline",
        False,
        "Sampling was cut short by the posterior deadline.",
        "Quote the burst's composition if it has one. Raise the deadline for a full run.",
    )
    AT_BOUND = (
        "at_bound",
        False,
        "A parameter is piled against a bound that is not a natural one, such as the highest temperature.",
        "The truth may lie beyond the bound. Do not quote that parameter, or use a model with a wider range.",
    )
    DISAGREES = (
        "disagrees",
        False,
        "A parameter's interval does not overlap the one in its burst's composition.",
        "One of the two is wrong by more than it says. Report both, and check with a similar standard.",
    )
    POOR_FIT = (
        "poor_fit",
        True,
        "The model cannot make this spectrum. Its parameters are kept as extrapolated.",
        "Do not quote the posterior. Check the wavelengths, and look for lines that the model lacks.",
    )
    FAILED = (
        "failed",
        True,
        "The posterior's worker failed, died or hung five times.",
        "Read its reason, which says how. Reprocess the burst once that is put right.",
    )
    NO_ROOM = (
        "no_room",
        True,
        "The posterior was given up to keep the journal under its size limit.",
        "Raise the size limit, or add workers so that fewer posteriors wait.",
    )
