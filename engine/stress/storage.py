"""A stress model's judges in a model file. docs/stress.md lists the sections."""

import zlib
from dataclasses import asdict
from typing import Any

import numpy as np

from engine.modelfile import Bytes, ModelFile
from engine.models.packed import pack, unpack
from engine.models.ppm import PPM
from engine.parallel import thread_map
from engine.stress.alphabet import Alphabet
from engine.stress.panel import STAGES, Coder, CoderSettings, Network, Panel, quantise

_MOST_WEIGHTS = 2**28


def store_panel(panel: Panel, *, packed: bool) -> tuple[dict[str, Any], dict[str, Bytes]]:
    """Settings and sections. Packed counts take a tenth of the room, and longer to open."""
    sections: dict[str, Bytes] = {}
    networks = []
    for index, network in enumerate(panel.networks):
        levels, step = quantise(network.weights)
        networks.append({"units": network.units, "step": step})
        sections[f"templates {index}"] = network.templates.tobytes()
        sections[f"weights {index}"] = zlib.compress(levels.tobytes()) if packed else levels.data
    for index, coder in enumerate(panel.coders):
        for stage, ppm in enumerate(coder.stages):
            sections[f"counts {index}.{stage}"] = pack(ppm) if packed else ppm.image()
    settings = {
        "alphabet": asdict(panel.alphabet),
        "networks": networks,
        "coders": [asdict(coder.settings) for coder in panel.coders],
        "orders": [max(coder.stages[0].orders) for coder in panel.coders],
        "packed": packed,
    }
    return settings, sections


def open_panel(file: ModelFile) -> Panel:
    settings = file.settings
    letters = settings["alphabet"]
    alphabet = Alphabet(letters["letters"], tuple(letters["stressed"]), letters["syllabic"])

    def network(index: int, units: int, step: float) -> Network:
        templates = np.frombuffer(file.section(f"templates {index}"), np.uint64).reshape(-1, 6)
        levels: Bytes = file.section(f"weights {index}")
        if settings["packed"]:
            levels = _inflate(levels)
        return Network(templates, units, np.frombuffer(levels, np.int8) * np.float32(step))

    def counts(index: int, stage: int) -> PPM:
        section = file.section(f"counts {index}.{stage}")
        if not settings["packed"]:
            return PPM.from_image(section)
        return unpack(section, PPM(order=settings["orders"][index], alphabet_size=alphabet.size))

    def coder(index: int) -> Coder:
        stages = [counts(index, stage) for stage in range(STAGES)]
        return Coder(CoderSettings(**settings["coders"][index]), stages)

    networks = [network(index, **each) for index, each in enumerate(settings["networks"])]
    coders = thread_map(coder, range(len(settings["coders"])))
    return Panel(alphabet, networks, coders)


def _inflate(packed: Bytes) -> bytes:
    try:
        return zlib.decompressobj().decompress(packed, _MOST_WEIGHTS)
    except zlib.error as error:
        raise ValueError("not packed weights") from error
