"""Tells whether a Magic: The Gathering decklist is legal in a format, and exactly why not.

The names below are the whole public API. Every submodule is internal.
"""

from validator.errors import ValidatorError
from validator.library import Validator
from validator.report.model import Finding, Report
from validator.version import VERSION as __version__

__all__ = ["Finding", "Report", "Validator", "ValidatorError", "__version__"]
