import re

import pytest
from recipes import variants

from grass_addon import api, cli


def test_lists_and_ranges_multiply_and_reach_their_keys(tmp_path):
    text = """
        field = [{}, { preset = "cards", wind_speed = 1 }]
        [sweep]
        density = [10, 20.0]
        field.2.bend = { from = 0.1, to = 0.3, step = 0.1 }
        wind.speed = { from = 9, to = 3, steps = 2 }
    """
    found = variants(tmp_path, text)
    assert [each.name for each in found] == [f"{number:04}" for number in range(1, 13)]
    last = found[-1].recipe
    assert [(each["density"], each.get("bend")) for each in last["field"]] == [
        (20, None),
        (20, 0.3),
    ]
    assert last["wind"] == {"speed": 3}
    fixed = variants(tmp_path, text, **{"field.density": 5, "wind_speed": 2})
    assert [(each.recipe["field"][0]["density"], each.recipe["wind"]) for each in fixed] == [
        (5, {"speed": 2})
    ] * 3


def test_random_samples_are_seeded_and_stay_when_more_are_asked_for(tmp_path):
    def drawn(samples, seed=0):
        text = f"""
            [sweep]
            blade_segments = {{ from = 1, to = 3, samples = {samples}, seed = {seed} }}
            color_old = {{ from = "#000000", to = [1, 0.5, 0], samples = {samples} }}
            preset = {{ choose = ["lawn", "moss"], samples = {samples} }}
        """
        return [each.varied for each in variants(tmp_path, text)]

    many = drawn(300)
    assert drawn(5) == many[:5] != drawn(5, seed=1)
    segments = [each["blade_segments"] for each in many]
    assert all(75 < segments.count(number) < 125 for number in (1, 2, 3))
    assert all(r == pytest.approx(2 * g, abs=1e-3) for r, g, _ in (e["color_old"] for e in many))
    assert {each["preset"] for each in many} == {"lawn", "moss"}


def test_a_recipe_as_people_save_it_equals_a_clean_one(tmp_path):
    (tmp_path / "prés 1").mkdir()
    (tmp_path / "prés 1" / "a.glb").touch()
    clean = '[ground]\nfile="prés 1/a.glb"\n[[field]]\npreset="lawn"\nseed=3\ncolor_old=[1,0,0.2]'
    messy = "\ufeff[ground]\r\nfile='prés 1\\a.glb'\r\n[field]\r\npreset='Lawn'\r\nseed=3.0\r\n"
    assert variants(tmp_path, clean) == variants(tmp_path, messy + 'color_old="#FF0033"')


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("outputs = [", "a.toml"),
        ("format = 2", "newer version"),
        ('outputs = ["../feild.glb"]', "Did you mean 'field.glb'"),
        (r'ground.file = "C:\Users\a.png"', "Put a Windows path in single quotes"),
        (r'ground.file = "C:\new\table.png"', "Put a Windows path in single quotes"),
        (r'field.preset = "presets\tall.toml"', "Put a Windows path in single quotes"),
        ("[sunn]", "Did you mean 'sun'"),
        ('[ground]\nfile = "none.glb"', "does not exist"),
        ("ground = { object = 'A' }", "ground.object does not go with made hills"),
        ("[[field]]\ndensty = 1", "Did you mean 'density'"),
        ("field = [{}, { density = -1 }]", "field.2.density must be a number from 0"),
        ("field = 3", "field must be a table"),
        ("camera = { location = [0, 0, 1] }", "A camera takes"),
        ("picture = { size = 512 }", "picture.size must be a list of 2"),
        ("sweep = { sun.elevaton = [1] }", "Did you mean 'sun.elevation'"),
        ("sweep = { bend = [0.5, 7] }", "field.bend must be"),
        ("sweep = { bend = 0.5 }", "sweep.bend must be a list"),
        ("sweep = { bend = { from = 0 } }", "needs from and to"),
        ("sweep = { field.3.bend = [0] }", "from 1 to 1"),
        ("sweep = { seed = { from = 0, to = 1e15 } }", "The limit is 10,000"),
        (
            "[sweep]\nseed = {from=1, to=9000}\nbend = {from=0, to=1, steps=9000}",
            "81,000,000 variants",
        ),
    ],
)
def test_a_wrong_recipe_names_its_file_and_its_cause(tmp_path, text, cause):
    with pytest.raises(api.GrassError, match=re.escape(cause)) as caught:
        variants(tmp_path, text)
    assert "a.toml" in str(caught.value)


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("True", True),
        ("FALSE", False),
        (".5", 0.5),
        ("-.5e1", -5.0),
        ("5.", 5.0),
        ("+1", 1),
        ("[.5, 1., True]", [0.5, 1.0, True]),
        ("{ Daisy = .5 }", {"Daisy": 0.5}),
        ("'True .5'", "True .5"),
        ("True Grass", "True Grass"),
        ("Cube.001", "Cube.001"),
        ("#80a040", "#80a040"),
        (r"C:\new\table.png", r"C:\new\table.png"),
        (r'"C:\new\table.png"', "C:/new/table.png"),
        (r'["C:\Users\a.glb", "C:\\b.glb"]', ["C:/Users/a.glb", r"C:\b.glb"]),
    ],
)
def test_a_set_value_is_read_as_people_type_it(typed, value):
    (change,) = cli._parser().parse_args(["build", "--set", f"key={typed}"]).set
    assert repr(change) == repr(("key", value))


def test_a_set_value_wins_over_a_sweep_of_the_same_field(tmp_path):
    def densities(text, key):
        found = variants(tmp_path, text, **{key: 5})
        return [[field["density"] for field in each.recipe["field"]] for each in found]

    assert densities("sweep.density = [1, 2]", "field.1.density") == [[5]]
    assert densities("field = [{}, {}]\nsweep.field.2.density = [1, 2]", "density") == [[5, 5]]
    assert densities("field = [{}, {}]\nsweep.density = [1, 2]", "field.2.density") == [
        [1, 5],
        [2, 5],
    ]


def test_whole_numbers_in_a_range_are_rounded_and_count_once(tmp_path):
    found = variants(
        tmp_path, "frames = {from=1, to=48, steps=3}\nsweep.seed = {from=1, to=2, steps=5}"
    )
    assert [(each.varied["seed"], each.recipe["frames"]) for each in found] == [
        (1, [1, 24, 48]),
        (2, [1, 24, 48]),
    ]
