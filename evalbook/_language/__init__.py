"""Text is written in English, and translated only at the moment that it is shown."""

from .phrase import Phrase, Translator, tr

__all__ = ["Phrase", "Translator", "tr"]
