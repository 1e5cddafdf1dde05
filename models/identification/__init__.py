"""Element identification."""

from shotline.models.identification.identifier import Identifier

__all__ = ["Identifier"]
