"""Runs the Dockerfile's steps with no Docker engine, in a new minimal Debian under `chroot`."""

import json
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path
from string import Template

ROOT = Path(__file__).parents[2]
_CERTIFICATES = "/etc/ssl/certs/ca-certificates.crt"
_NETWORK = re.compile(r"(https?|no)_proxy|pip_index_url", re.I)
_ENTER = (
    'mount -t proc proc "$0/proc" && mount -t tmpfs tmpfs "$0/dev/shm"'
    ' && user=$1 && shift && exec chroot --userspec="$user:$user" "$0" "$@"'
)


def instructions():
    text = re.sub(r"(?m)^#.*|\\\n", "", (ROOT / "Dockerfile").read_text())
    return [line.split(maxsplit=1) for line in text.splitlines() if line]


def variables(argument):
    return dict(each.split("=", 1) for each in shlex.split(argument))


def context():
    """What .dockerignore lets through. It leaves out everything, and then names exceptions."""
    lines = [each for each in (ROOT / ".dockerignore").read_text().splitlines() if each[0] != "#"]
    assert [each for each in lines if each[0] != "!"] == ["*", "**/__pycache__"]
    return [each[1:] for each in lines if each[0] == "!"]


class Image:
    def __init__(self, folder):
        self.folder = folder
        self.user, self.directory = "root", "/"
        self.environment = {"PATH": "/usr/local/bin:/usr/sbin:/usr/bin"}

    def build(self):
        """An instruction that has no method here fails, so that none is passed over."""
        for name, argument in instructions():
            getattr(self, f"_{name.lower()}")(argument)

    def command(self, words, **environment):
        given = [f"{name}={value}" for name, value in (self.environment | environment).items()]
        inside = ["/usr/bin/env", "-i", "-C", self.directory, *given, *words]
        return ["unshare", "--mount", "sh", "-c", _ENTER, self.folder, self.user, *inside]

    def run(self, words, given=b"", **environment):
        command = self.command(words, **environment)
        ended = subprocess.run(command, input=given, capture_output=True, timeout=900, check=False)
        return ended.returncode, (ended.stdout + ended.stderr).decode()

    def _from(self, base):
        """Debian's own Python stands in for the one that the base image builds."""
        python, release = re.fullmatch(r"python:([\d.]+)-slim-(\w+)", base).groups()
        packages = f"--include=python{python}-venv,python-is-python3"
        slim = [f"--dpkgopt=path-exclude=/usr/share/{each}/*" for each in ("doc", "man", "locale")]
        making = ["mmdebstrap", "--quiet", "--variant=apt", *slim, packages, release, self.folder]
        subprocess.run(making, check=True, timeout=900)
        for file in ("/etc/hosts", _CERTIFICATES):
            shutil.copyfile(file, self.folder / file[1:])

    def _run(self, script):
        network = {name: value for name, value in os.environ.items() if _NETWORK.fullmatch(name)}
        # Most of what pip installs is never imported, and need not be compiled.
        pip = {"PIP_CERT": _CERTIFICATES, "PIP_COMPILE": "false"}
        status, output = self.run(["sh", "-c", script], **pip, **network)
        assert status == 0, output

    def _copy(self, argument):
        source, target = argument.split()
        assert source == "."
        wanted = set(context())

        def ignored(folder, names):
            return set(names) - wanted if Path(folder) == ROOT else {"__pycache__"}

        shutil.copytree(ROOT, self.folder / target[1:], ignore=ignored)

    def _env(self, argument):
        for name, value in variables(argument).items():
            self.environment[name] = Template(value).substitute(self.environment)

    def _user(self, name):
        self.user = name

    def _workdir(self, path):
        self.directory = path

    def _volume(self, path):
        self.volume = self.folder / path[1:]

    def _expose(self, port):
        self.port = port

    def _healthcheck(self, argument):
        self.health_check = json.loads(argument.partition("CMD")[2])

    def _cmd(self, argument):
        self.start = json.loads(argument)
