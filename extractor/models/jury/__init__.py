"""The default extractor; docs/jury.md is its model card."""

from extractor.models.jury.model import Jury

__all__ = ["Jury"]
