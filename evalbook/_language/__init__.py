"""Text is written in English, and translated only at the moment that it is shown."""

from .phrase import Translator, tr

__all__ = ["Translator", "tr"]
