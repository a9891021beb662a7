"""The package as a user installs it. There is no index here, so its dependencies are those of this environment."""

import os
import shutil
import subprocess
import sys
from importlib import metadata

import pytest
from packaging.requirements import Requirement

from support import REPOSITORY

USE = """
import pathlib, sys
import soundstage

def test_installed(soundstage_env):
    assert pathlib.Path(soundstage.__file__).with_name("py.typed").is_relative_to(pathlib.Path.cwd() / "site")
    assert pathlib.Path(soundstage.__file__).with_name("py.typed").exists()
    with soundstage.BashExecutorProxy(soundstage_env.environmentId, skills=["slack", "linear"], stateful=True) as shell:
        result = shell.execute("head -qn2 skills/*/SKILL.md; curl -s https://slack.com/api/auth.test")
    assert result["stdout"].startswith('---\\nname: linear\\n---\\nname: slack\\n{"ok":true')
    assert not {"agents", "autogen_core", "jupyter_client", "langchain_core", "smolagents"} & sys.modules.keys()
"""


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr


def wheel(folder):
    # By way of a source distribution, which therefore has to be complete too.
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, REPOSITORY / "python")
    return next(folder.glob("*.whl"))


def git_url(folder):
    # A new repository, so that what is tested is the working tree.
    for name in ("python", "skills"):
        shutil.copytree(
            REPOSITORY / name, folder / name, symlinks=True, ignore=shutil.ignore_patterns(".*", "__pycache__")
        )
    shutil.copy(REPOSITORY / "LICENSE", folder)
    git = (
        "git",
        "-C",
        folder,
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.com",
        "-c",
        "commit.gpgsign=false",
    )
    for step in (["init"], ["add", "."], ["commit", "-m", "Test"]):
        run(*git, *step)
    return f"git+{folder.as_uri()}#subdirectory=python"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_it_installs_with_its_skills_and_its_pytest_plugin(offline, client, source, tmp_path):
    site = tmp_path / "site"
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    install = ("install", "--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir", "--target", site)
    run(sys.executable, "-m", "pip", *install, source(tmp_path / "source"), env=variables)

    [installed] = metadata.distributions(path=[str(site)])
    for requirement in map(Requirement, installed.requires):
        assert metadata.version(requirement.name) in requirement.specifier

    (tmp_path / "test_use.py").write_text(USE)
    variables |= {"PYTHONPATH": str(site), "SOUNDSTAGE_BASE_URL": client.base_url, "SOUNDSTAGE_API_KEY": client.api_key}
    run(sys.executable, "-m", "pytest", "-p", "no:langsmith_plugin", "test_use.py", cwd=tmp_path, env=variables)
