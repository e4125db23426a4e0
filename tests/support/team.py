"""A team server made of the very commands in docker-compose.yml, and a client for its API."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import requests
import yaml

from compressweb.jobs.supervisor import USUAL_PROCESSES
from tests.support.server import environment_for, query, wait_until
from tests.support.services import Redis, free_port
from tests.support.texts import as_csv

COMPOSE = yaml.safe_load((Path(__file__).parents[2] / "docker-compose.yml").read_text())["services"]
_MINT = """from compressweb.accounts.models import *
for name in {!r}:
    print(ApiToken.mint(User.objects.get_or_create(username=name)[0], name='test'))"""
_SHARE = """from compressweb.accounts.models import *
for thing in {!r}:
    Share.objects.bulk_create(Share(user=u, thing=thing, right=3) for u in User.objects.all())"""


def send(processes, signal_number):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(signal_number)


class Team:
    """On Redis, and on whichever database the suite is running on."""

    def __init__(self, home):
        self.home, self.port, self.processes = home, free_port(), {}
        self.address = f"http://127.0.0.1:{self.port}"
        self.redis = Redis(COMPOSE["redis"]["command"])
        self.environment = environment_for(home) | {
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "COMPRESSWEB_URL": self.address,
            "COMPRESSWEB_LEASE_SECONDS": "3",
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
        send([root, *root.children(recursive=True)], signal.SIGKILL)
        return self.processes[service].wait()

    def stop(self):
        for service in ("web", "worker", "redis"):
            self.kill(service)

    def clients(self, *names):
        return [Api(self.address, token) for token in self._shell(_MINT, names).split()]

    def share_with_everyone(self, *things):
        self._shell(_SHARE, things)

    def job(self, job, columns="state"):
        """From the database, which answers even when the web server is dead."""
        key = job["id"] if "DATABASE_URL" in self.environment else job["id"].replace("-", "")
        return query(self.environment, f"SELECT {columns} FROM jobs_job WHERE id = '{key}'")[0]

    def wait_for_rest(self):
        active = "SELECT 1 FROM jobs_job WHERE state IN ('queued', 'running', 'waiting')"
        wait_until(lambda: not query(self.environment, active))

    def pool(self):
        """The processes that run long jobs."""
        workers = psutil.Process(self.processes["worker"].pid).children()
        long = max(workers, key=lambda worker: (worker.create_time(), worker.pid))  # started last

        def whole_pool():
            with suppress(psutil.NoSuchProcess):
                living = [p for p in long.children() if p.status() != psutil.STATUS_ZOMBIE]
                return len(living) == USUAL_PROCESSES["long"] and living

        return wait_until(whole_pool)

    @contextmanager
    def frozen(self):
        """Long jobs stand still meanwhile."""
        pool = self.pool()
        send(pool, signal.SIGSTOP)
        try:
            yield pool
        finally:
            send(pool, signal.SIGCONT)

    def kill_midway(self, service, job):
        """Lets the job run in short slices until it has begun. False if it slipped through."""
        while True:
            with self.frozen():
                state, attempt = self.job(job, "state, attempt")
                if state == "done":
                    return False
                if attempt:
                    self.kill(service)
                    return True
            time.sleep(0.01)

    def _shell(self, script, values):
        command = [sys.executable, "manage.py", "shell", "-v0", "-c", script.format(values)]
        return subprocess.check_output(command, env=self.environment, text=True)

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
        """Gives the path that starts the import, once the preview is ready."""
        content = rows if isinstance(rows, bytes) else as_csv(rows)
        upload = self.call("POST", "uploads", files={"files": ("news.csv", content)})
        self.finish(upload["job"])
        return f"uploads/{upload['id']}/import"

    def make_corpus(self, rows):
        return self.finish(self.post(self.upload(rows)))

    def finish(self, job):
        """Waits for a job, and gives the id of what it made."""
        wait_until(lambda: self.get(f"jobs/{job['id']}")["state"] in ("done", "failed"))
        ended = self.get(f"jobs/{job['id']}")
        assert ended["state"] == "done", ended["error"]
        return ended["subject"]
