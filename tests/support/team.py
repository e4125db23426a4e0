"""A team server made of the very commands in docker-compose.yml, and a client for its API."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import requests
import yaml

from tests.support.server import run_command, wait_until
from tests.support.services import Redis, free_port
from tests.support.texts import as_csv

COMPOSE = yaml.safe_load((Path(__file__).parents[2] / "docker-compose.yml").read_text())["services"]
_MINT = """from compressweb.accounts.models import *
for name in {names!r}:
    print(ApiToken.mint(User.objects.get_or_create(username=name)[0], name='test'))"""


class Team:
    """Give `database_url` as "" for SQLite."""

    def __init__(self, home, database_url):
        self.port, self.processes = free_port(), {}
        self.address = f"http://127.0.0.1:{self.port}"
        self.redis = Redis(COMPOSE["redis"]["command"])
        self.environment = os.environ | {
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "DJANGO_SETTINGS_MODULE": "compressweb.settings",
            "COMPRESSWEB_HOME": str(home),
            "COMPRESSWEB_URL": self.address,
            "COMPRESSWEB_LEASE_SECONDS": "3",
            "DATABASE_URL": database_url,
            "REDIS_URL": self.redis.url,
        }
        self.start("web")
        self.start("worker")

    def start(self, service):
        if service == "redis":
            return self.redis.start()
        command = self._local(COMPOSE[service]["command"])
        self.processes[service] = subprocess.Popen(command, env=self.environment)
        return wait_until(lambda: self.is_healthy(service))

    def is_healthy(self, service):
        assert self.processes[service].poll() is None
        kind, *words = self._local(COMPOSE[service]["healthcheck"]["test"])
        command = ["sh", "-c", *words] if kind == "CMD-SHELL" else words
        return not subprocess.run(command, env=self.environment, capture_output=True).returncode

    def kill(self, service):
        """kill -9 of everything in its container."""
        if service == "redis":
            return self.redis.kill()
        root = psutil.Process(self.processes[service].pid)
        for process in [root, *root.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                process.send_signal(signal.SIGKILL)
        return self.processes[service].wait()

    def stop(self):
        for service in ("web", "worker", "redis"):
            self.kill(service)

    def clients(self, *names):
        command = [sys.executable, "manage.py", "shell", "-v0", "-c", _MINT.format(names=names)]
        tokens = subprocess.check_output(command, env=self.environment, text=True).split()
        return [Api(self.address, token) for token in tokens]

    def link(self, name="owner"):
        return run_command(self.environment, "link", name).stdout.strip()

    def _local(self, words):
        """On loopback and a free port, and with compose's `$$` undone."""
        changes = {"0.0.0.0": "127.0.0.1", "8000": str(self.port), "$$": "$"}
        for old, new in changes.items():
            words = [word.replace(old, new) for word in words]
        return words


class Api:
    def __init__(self, address, token):
        self.address, self.headers = address, {"Authorization": f"Bearer {token}"}

    def call(self, method, path, **sent):
        url = f"{self.address}/api/{path}"
        response = requests.request(method, url, headers=self.headers, timeout=60, **sent)
        assert response.ok, f"{path}: {response.status_code} {response.text[:200]}"
        return response.json() if response.content else None

    def get(self, path, **query):
        return self.call("GET", path, params=query)

    def post(self, path, **body):
        return self.call("POST", path, json=body)

    def upload(self, rows):
        content = rows if isinstance(rows, bytes) else as_csv(rows)
        return self.call("POST", "corpora", files={"files": ("news.csv", content)})

    def finish(self, job):
        """Waits for a job, and gives the id of what it made."""
        wait_until(lambda: self.get(f"jobs/{job['id']}")["state"] in ("done", "failed"))
        ended = self.get(f"jobs/{job['id']}")
        assert ended["state"] == "done", ended["error"]
        return ended["subject"]
