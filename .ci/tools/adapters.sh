# shellcheck shell=bash disable=SC2154
# The frameworks that the Python package adapts to. They share a virtual environment only where they do not clash.
base=(httpx markdown-it-py psutil pydantic pyyaml requests typing-extensions pytest==9.2.0 pytest-timeout)
provide adapters-verifiers from_pypi "$python" "${base[@]}" verifiers==0.4.0
provide adapters-inspect-openenv from_pypi "$python" "${base[@]}" inspect-ai==0.3.299 openenv==0.10.0
provide adapters-harbor from_pypi "$tools/python313/bin/python" "${base[@]}" harbor==0.26.0
provide adapters-ag2-deepagents from_pypi "$python" "${base[@]}" ag2==1.2.1 deepagents==0.7.32
provide adapters-agora-autogen02 from_pypi "$python" "${base[@]}" agora-protocol==0.2.0 pyautogen==0.2.35 ipykernel

# TRL's trainer cannot run without torch. PyPI's brings gigabytes of CUDA, and this build does not.
with_torch() {
  from_conda "$1" python=3.12 "$2"
  "$tools/uv/bin/uv" pip install -q --system-certs --python "$1/bin/python" "${@:3}"
}
provide adapters-trl with_torch 'pytorch=*=cpu_generic*' "${base[@]}" trl==1.21.0 transformers==5.27.1
