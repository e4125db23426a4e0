"""Word stress: Russian beside Phonetisaurus, and the Slovenian model that ships."""

from pathlib import Path

from playwright.sync_api import Page

from benchmarks import browser, stress_peer
from benchmarks.wide.bench import Bench, text_of
from compressweb.readers.lexicon import read_lexicon

_LEXICON, _WORDS = Path("lexicon.tsv"), Path("words.txt")


def stress(at: Bench) -> None:
    server, models = at.server, []

    at.task = "Train and cross-validate stress"
    at.page("/stress/models/", lambda page: browser.press(page, "Train a model", upload=_LEXICON))
    at.api(lambda: models.append(server.finish(server.upload("stress/models", files=_LEXICON))))
    at.command(f"stress evaluate {_LEXICON}")
    at.python(
        f"evaluate_stress(read_lexicon('{_LEXICON}'))",
        "from compressweb import evaluate_stress, read_lexicon",
    )

    at.task = "Train a stress model"
    at.command(f"stress train {_LEXICON} --model russian.model")
    at.python(
        f"StressModel.train(read_lexicon('{_LEXICON}'))",
        "from compressweb import StressModel, read_lexicon",
    )
    at.peer("Phonetisaurus", *stress_peer.training(list(read_lexicon(_LEXICON)), Path()))

    def mark_file(page: Page) -> None:
        page.select_option("[name=model]", models[-1])
        browser.press(page, "Stress it", upload=_WORDS)

    at.task = "Stress distinct unseen words"
    at.page("/stress/files/", mark_file)
    at.command("stress mark --model russian.model", stdin=_WORDS.name)
    at.python(
        "model.mark(text)",
        "from compressweb import StressModel\nmodel = StressModel.load('russian.model')\n"
        f"text = Path('{_WORDS}').read_text('utf-8')",
    )
    at.peer("Phonetisaurus", *stress_peer.marking(Path(), _WORDS))

    text = text_of("slovenian.txt")
    at.task = "Load Slovenian, stress a paste"
    at.page("/stress/", lambda page: browser.paste(page, text))
    at.api(lambda: server.post("stress/mark", text=text))
    at.command("stress mark", stdin="slovenian.txt")
    at.python(
        "from compressweb import mark_stress\nmark_stress(text)",
        "text = Path('slovenian.txt').read_text('utf-8')",
    )
