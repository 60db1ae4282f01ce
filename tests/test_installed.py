"""The package as users get it. Its dependencies come from this environment, so no index is needed."""

import json
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest

from tests.decks import SHORT_EN, assert_whole
from tests.programs import need
from tests.samples import ROOT

FOLDERS = ("graph", "nodes", "prompts", "ui")


def run(*command, **options):
    return subprocess.run(list(map(str, command)), check=True, capture_output=True, text=True, **options).stdout


@pytest.fixture
def source(tmp_path):
    """A repository that holds the working tree's package."""
    unwanted = shutil.ignore_patterns("__pycache__")
    for name in ("pptgraph", *FOLDERS):
        shutil.copytree(ROOT / name, tmp_path / "source" / name, symlinks=True, ignore=unwanted)
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, tmp_path / "source")
    for step in ("init", "add .", "-c user.name=t -c user.email=t@example.com -c commit.gpgsign=false commit -m t"):
        run(need("git"), *step.split(), cwd=tmp_path / "source")
    return tmp_path / "source"


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_installed_it_makes_a_deck_beside_a_users_own_graph_py(source, standin, way):
    wanted = f"git+{source.as_uri()}"
    if way == "wheel":
        files = [path for name in ("pptgraph", *FOLDERS) for path in (source / name).rglob("*") if path.is_file()]
        expected = {"pptgraph/" + path.relative_to(source).as_posix().removeprefix("pptgraph/") for path in files}
        run(sys.executable, "-m", "build", "--no-isolation", "--outdir", "dist", source)
        (wanted,) = Path("dist").glob("*.whl")
        assert {name for name in zipfile.ZipFile(wanted).namelist() if ".dist-info" not in name} == expected
    run(sys.executable, "-m", "pip", "install", "--no-deps", "--no-build-isolation", "--target", "site", wanted)
    for name in FOLDERS:
        Path(f"{name}.py").write_text("raise SystemExit('the user\\'s own module was imported')")
    # With -S, the editable install's finder is not loaded.
    paths = [str(Path("site").absolute()), sysconfig.get_path("purelib"), sysconfig.get_path("platlib")]
    script = f"import sys; sys.path += {paths}; import pptgraph.__main__"
    out = run(sys.executable, "-S", "-c", script, "make", SHORT_EN, "--json")
    assert_whole(json.loads(out.splitlines()[-1])["path"], 6)
