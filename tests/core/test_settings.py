import numpy as np
import pytest

from grass_addon.core.errors import GrassError
from grass_addon.core.settings import presets, table
from grass_addon.core.settings.table import SETTINGS


@pytest.mark.parametrize(
    "row", [row for row in SETTINGS.values() if row.is_number], ids=lambda r: r.name
)
def test_a_default_reads_back_as_it_was_written(row):
    assert row.shown(row.stored(row.default)) == pytest.approx(row.default)
    assert row.tooltip


@pytest.mark.parametrize("value", [-1, 1e9, float("nan"), "many", None, True, [1]])
def test_a_wrong_value_names_the_setting_and_its_range(value):
    with pytest.raises(GrassError, match="density must be a number from 0 to 100,000"):
        table.stored_values({"density": value})


def test_numbers_and_colours_are_taken_as_people_write_them():
    assert table.stored_values({"seed": 3.0, "density": np.float32(2)}) == {"seed": 3, "density": 2}
    forms = ["#FF0000", "ff0000", [1, 0, 0], (1.0, 0.0, 0.0, 1.0), np.array([1, 0, 0])]
    assert {table.stored_values({"color_old": form})["color_old"] for form in forms} == {
        (1, 0, 0, 1)
    }


def test_a_misspelt_name_gets_the_nearest_one():
    with pytest.raises(GrassError, match="Did you mean 'density'"):
        table.stored_values({"densty": 1})
    with pytest.raises(GrassError, match="Did you mean 'meadow'"):
        presets.load("medow")


@pytest.mark.parametrize("name", presets.files())
def test_a_preset_sets_every_setting_of_the_look(name):
    assert presets.load(name.title()).keys() == {n for n, row in SETTINGS.items() if row.in_presets}
