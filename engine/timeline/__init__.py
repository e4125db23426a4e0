"""News timelines: what is new in each period of a dated corpus (Bratko 2012, section 4.7)."""

from engine.timeline.mining import Period, mine, news_timeline
from engine.timeline.periods import Calendar, Unit

__all__ = ["Calendar", "Period", "Unit", "mine", "news_timeline"]
