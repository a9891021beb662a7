# shellcheck shell=bash disable=SC2154
provide gh from_conda gh
provide github-python from_pypi "$python" 'PyGithub>=2.8,<3'
