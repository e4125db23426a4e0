"""Representative sampling by cross-entropy reduction, CERS (Bratko 2012, chapter 4)."""

from engine.sampling.budget import DEFAULT_MEMORY, affordable
from engine.sampling.picker import Pick
from engine.sampling.sampler import Sampler, sample
from engine.text.keywords import Keyword

__all__ = ["DEFAULT_MEMORY", "Keyword", "Pick", "Sampler", "affordable", "sample"]
