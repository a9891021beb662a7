"""A Harbor environment that plays a task's Compose file with bubblewrap, since no image can be pulled here.

Each service gets its own files, volumes, variables and processes, as the task's files give them. This machine's
programs stand for the images, and all services share one network.
"""

import asyncio
import os
import shutil
import sys
import tempfile
from pathlib import Path

import yaml
from harbor.environments.base import BaseEnvironment, ExecResult
from harbor.environments.capabilities import EnvironmentCapabilities

from support import REPOSITORY

SYSTEM = ["/usr", "/etc", "/bin", "/sbin", "/lib", "/lib64"]


class BubblewrapCompose(BaseEnvironment):
    @staticmethod
    def type():
        return "bubblewrap-compose"

    @property
    def capabilities(self):
        return EnvironmentCapabilities(docker_compose=True)

    def _validate_definition(self):
        assert (self.environment_dir / "Dockerfile").is_file()

    def _root(self, service):
        return self._folder / service

    def _on_host(self, path, service="main"):
        return self._root(service) / str(path).lstrip("/")

    def _command(self, service, command, variables=None):
        settings = self._services[service]
        words = ["bwrap", "--unshare-pid", "--die-with-parent", "--bind", self._root(service), "/"]
        # Only the sidecar has Soundstage.
        ours = [REPOSITORY, (REPOSITORY / "node_modules").resolve(), self._node.parent] if service != "main" else []
        for path in [*SYSTEM, *ours]:
            words += ["--ro-bind-try", path, path]
        words += ["--proc", "/proc", "--dev", "/dev", "--ro-bind", self._folder / "hosts", "/etc/hosts", "--clearenv"]
        for volume in settings.get("volumes", []):
            name, inside, *mode = volume.split(":")
            (self._folder / "volumes" / name).mkdir(parents=True, exist_ok=True)
            words += ["--ro-bind" if mode == ["ro"] else "--bind", self._folder / "volumes" / name, inside]
        path = f"/image:{self._node.parent}:/usr/bin:/bin"
        for name, value in {"PATH": path, **settings.get("environment", {}), **(variables or {})}.items():
            words += ["--setenv", name, value.replace("$$", "$")]
        return [*map(str, words), "--", *command]

    async def start(self, force_build):
        self._folder = Path(tempfile.mkdtemp())
        self._node = Path(shutil.which("node")).resolve()
        self._sidecar = None
        compose = self.environment_dir / "docker-compose.yaml"
        self._services = yaml.safe_load(compose.read_text())["services"] if compose.exists() else {"main": {}}
        (self._folder / "hosts").write_text(f"127.0.0.1 localhost {' '.join(self._services)}\n")
        for service, settings in self._services.items():
            for folder in ("tmp", "image", "logs/agent", "logs/verifier", "logs/artifacts"):
                self._on_host(folder, service).mkdir(parents=True)
            self._on_host("tmp", service).chmod(0o1777)
            self._copy_in(service, self.environment_dir / settings.get("build", {}).get("context", "."))
        if "soundstage" in self._services:
            await self._start_sidecar(self._services["soundstage"])

    def _copy_in(self, service, context):
        for line in (context / "Dockerfile").read_text().splitlines():
            if line.startswith("COPY"):
                source, target = context / line.split()[-2], self._on_host(line.split()[-1], service)
                target.parent.mkdir(exist_ok=True)
                (shutil.copytree if source.is_dir() else shutil.copy)(source, target)

    async def _start_sidecar(self, settings):
        self._on_host("image/soundstage", "soundstage").symlink_to(REPOSITORY / "bin/soundstage.js")
        command = self._command("soundstage", ["soundstage", *settings["command"]])
        self._sidecar = await asyncio.create_subprocess_exec(*command, stdout=sys.__stderr__)
        while (await self._run("soundstage", settings["healthcheck"]["test"][1:])).return_code:
            assert self._sidecar.returncode is None, "the sidecar ended"
            await asyncio.sleep(0.25)

    async def _stop_sidecar(self):
        if self._sidecar and self._sidecar.returncode is None:
            self._sidecar.kill()
            await self._sidecar.wait()

    async def stop(self, delete):
        await self._stop_sidecar()
        shutil.rmtree(self._folder, ignore_errors=True)

    async def stop_service(self, service):
        # Nothing of the agent's outlasts its commands. This is the moment for a test to stop the server.
        if os.environ.get("STOP_THE_SIDECAR"):
            await self._stop_sidecar()

    async def _run(self, service, command, variables=None):
        pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.PIPE}
        process = await asyncio.create_subprocess_exec(*self._command(service, command, variables), **pipes)
        stdout, stderr = await process.communicate()
        return ExecResult(stdout=stdout.decode(), stderr=stderr.decode(), return_code=process.returncode)

    async def exec(self, command, cwd=None, env=None, timeout_sec=None, user=None):
        return await self._run("main", ["bash", "-c", command], env)

    async def service_exec(self, command, *, service=None, env=None, **_):
        return await self._run(service or "main", ["sh", "-c", command], env)

    async def upload_file(self, source_path, target_path):
        shutil.copy(source_path, self._on_host(target_path))

    async def upload_dir(self, source_dir, target_dir):
        shutil.copytree(source_dir, self._on_host(target_dir), dirs_exist_ok=True)

    async def download_file(self, source_path, target_path):
        await self.service_download_file(source_path, target_path)

    async def service_download_file(self, source_path, target_path, *, service=None):
        Path(target_path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(self._on_host(source_path, service or "main"), target_path)

    async def download_dir(self, source_dir, target_dir):
        shutil.copytree(self._on_host(source_dir), target_dir, dirs_exist_ok=True)
