import re

import bpy
import reference
from toolchain import PROJECT

PAGES = [*PROJECT.glob("*.md"), *PROJECT.glob("docs/*.md")]


def test_the_settings_page_is_current():
    assert reference.PAGE.read_text(encoding="utf-8") == reference.text()


def test_links_lead_to_files():
    for page in PAGES:
        for target in re.findall(r"\]\(([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"


def test_the_scripting_example_runs(ground, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (PROJECT / "docs" / "scripting.md").read_text(encoding="utf-8")
    for example in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(example, {"bpy": bpy})
    assert (tmp_path / "field.glb").stat().st_size > 100_000
