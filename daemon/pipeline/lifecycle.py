"""What each message may do to a stream's burst."""

from enum import IntEnum, auto
from typing import NamedTuple

from shotline.daemon.protocol.messages import Frame, Message, Skip, Start, Stop


class State(IntEnum):
    CLOSED = auto()
    """The stream has no burst, or its burst has ended for good."""
    OPEN = auto()
    PAUSED = auto()
    """The burst has had a result, and may still go on."""


class Event(IntEnum):
    START = auto()
    FRAME = auto()
    STOP = auto()
    RESUMABLE_STOP = auto()
    GAP = auto()
    """The sender skips messages, or has been silent for too long."""


class Transition(NamedTuple):
    """Attributes:
    resumes: a paused burst must be rebuilt first.
    gives_result: the burst so far gets its result.
    """

    to: State
    resumes: bool = False
    gives_result: bool = False


TRANSITIONS = {
    (State.CLOSED, Event.START): Transition(State.OPEN),
    (State.CLOSED, Event.GAP): Transition(State.CLOSED),
    (State.OPEN, Event.START): Transition(State.OPEN, gives_result=True),
    (State.OPEN, Event.FRAME): Transition(State.OPEN),
    (State.OPEN, Event.STOP): Transition(State.CLOSED, gives_result=True),
    (State.OPEN, Event.RESUMABLE_STOP): Transition(State.PAUSED, gives_result=True),
    (State.OPEN, Event.GAP): Transition(State.PAUSED, gives_result=True),
    (State.PAUSED, Event.START): Transition(State.OPEN),
    (State.PAUSED, Event.FRAME): Transition(State.OPEN, resumes=True),
    (State.PAUSED, Event.STOP): Transition(State.CLOSED, resumes=True, gives_result=True),
    (State.PAUSED, Event.RESUMABLE_STOP): Transition(State.PAUSED, resumes=True, gives_result=True),
    (State.PAUSED, Event.GAP): Transition(State.PAUSED),
}
"""A message with no entry is rejected. For a frame or a stop of another burst, the state counts as closed."""


def transition(state: State, message: Message) -> Transition | None:
    """None if the message is rejected."""
    match message:
        case Frame():
            event = Event.FRAME
        case Start():
            event = Event.START
        case Stop():
            event = Event.RESUMABLE_STOP if message.resumable else Event.STOP
        case Skip():
            event = Event.GAP
        case _:
            return None
    return TRANSITIONS.get((state, event))


def pauses(message: Message) -> bool:
    """Whether it gives an open burst its result, and yet lets the burst go on later."""
    step = transition(State.OPEN, message)
    return step is not None and step.to is State.PAUSED
