"""The spam filter that pages, commands and Python all use."""
# Delivery imports this module for every message, so what only teaching needs is imported late.
# ruff: noqa: PTH116

import math
import os
from collections.abc import Iterable, Iterator
from itertools import batched

from compressweb.spam.decoding import decode
from engine.errors import require
from engine.modelfile import FilePath
from engine.presets import Preset
from engine.progress import Progress
from engine.spam.classifier import Explanation
from engine.spam.message import Label, Message
from engine.spam.recipe import Recipe
from engine.spam.state import Learned, State
from engine.spam.verdicts import Judgement, default_threshold
lazy from compressweb.spam.teaching import Changes, set_threshold, teach
lazy from engine.parallel import thread_stream

Mail = Message | bytes | str  # decoded already, a raw message, or pasted text
_BATCH = 64  # messages


class SpamFilter:
    """The filter stored at `path`, which its first lesson creates with the given preset.

    It follows the file as other processes teach it, and may be shared between threads.
    """

    def __init__(self, path: FilePath, *, preset: Preset | str = Preset.DEFAULT) -> None:
        self.path = os.fspath(path)
        self._new_recipe = Recipe.of(preset)
        self._opened: tuple[object, State] | None = None

    @property
    def state(self) -> State:
        stat = os.stat(self.path)
        version, opened = (stat.st_ino, stat.st_mtime_ns, stat.st_size), self._opened
        if not opened or opened[0] != version:
            opened = self._opened = version, State.load(self.path)
        return opened[1]

    @property
    def learned(self) -> Learned:
        return self.state.learned

    @property
    def threshold(self) -> float:
        """The least score that is spam."""
        state = self.state
        return default_threshold(state.recipe) if state.threshold is None else state.threshold

    def judge(self, mail: Mail) -> Judgement:
        return self.state.judgements([_decoded(mail)])[0]

    def judge_many[Tag](self, mail: Iterable[tuple[Tag, Mail]]) -> Iterator[tuple[Tag, Judgement]]:
        """Judge a stream of messages on all cores, in order. Each keeps the tag it came with."""
        state, rest = self.state, ((tag, _decoded(one)) for tag, one in mail)

        def judge(batch: tuple[tuple[Tag, Message], ...]) -> list[tuple[Tag, Judgement]]:
            tags, messages = zip(*batch, strict=True)
            return list(zip(tags, state.judgements(messages), strict=True))

        for judged in thread_stream(judge, batched(rest, _BATCH, strict=False)):
            yield from judged

    def explain(self, mail: Mail, *, adaptive: bool | None = None) -> tuple[Judgement, Explanation]:
        """The verdict and each character's part in it. `adaptive` overrules the filter's way."""
        state = self.state
        if adaptive is not None:
            state = state._replace(recipe=state.recipe._replace(adaptive=adaptive))
        explanation = state.classifier.explain(_decoded(mail))
        return state.judge(explanation.score), explanation

    def learn(self, mail: Mail, label: Label | str) -> Changes:
        """Teach a message, or correct the label that it was taught with."""
        return self.teach([(mail, label)])

    def forget(self, mail: Mail) -> Changes:
        """Undo `learn`, leaving the filter as if it had never seen the message."""
        return self.teach([(mail, None)])

    def teach(
        self, lessons: Iterable[tuple[Mail, Label | str | None]], progress: Progress | None = None
    ) -> Changes:
        """Learn many messages, and forget those whose label is None. All take effect, or none."""
        decoded = ((_decoded(m), None if label is None else Label(label)) for m, label in lessons)
        return teach(self.path, self._new_recipe, decoded, progress or Progress())

    def set_threshold(self, threshold: float | None) -> None:
        """Save the least score that is spam; None restores the default."""
        require(math.isfinite(threshold or 0), "threshold", "a finite number", threshold)
        set_threshold(self.path, None if threshold is None else float(threshold))

    def export(self, path: FilePath) -> None:
        """Write a copy without the log. Its counts still reveal fragments of the mail."""
        self.state._replace(log="", revision="").save(path)


def _decoded(mail: Mail) -> Message:
    if isinstance(mail, Message):
        return mail
    require(isinstance(mail, bytes | bytearray | str), "mail", "bytes or str", type(mail))
    return decode(mail)
