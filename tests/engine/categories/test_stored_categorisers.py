import numpy as np
import pytest

from engine import modelfile
from engine.categories.categoriser import Categoriser
from engine.errors import InputError

TEXTS = ["wheat and cargo", "茶叶", ""]


def test_a_loaded_model_gives_the_same_answers(categoriser, tmp_path):
    categoriser.save(tmp_path / "model")
    loaded = Categoriser.load(tmp_path / "model")
    assert (loaded.categories, loaded.preset) == (categoriser.categories, categoriser.preset)
    for field, expected in vars(categoriser.predict(TEXTS)).items():
        assert np.array_equal(getattr(loaded.predict(TEXTS), field), expected)


def test_parts_that_do_not_fit_together_are_refused(categoriser, tmp_path):
    settings, sections = categoriser.method.contents()
    calibration = categoriser.method.calibration.settings() | {"offsets": [0] * 9}
    settings |= {"preset": categoriser.preset, "categories": [*"abcdefghi"]}
    settings["calibration"] = calibration
    modelfile.save(tmp_path / "model", "categoriser", 1, settings, sections)
    with pytest.raises(InputError, match="damaged"):
        Categoriser.load(tmp_path / "model")
