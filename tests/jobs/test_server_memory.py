import subprocess
import sys

from tests.support.server import environment_for

TAKING_TURNS = """
import socket, psutil
from concurrent.futures import ThreadPoolExecutor
import django; django.setup()
from compressweb.webserver import web_server

web_server(socket.create_server(("127.0.0.1", 0)))
request = lambda megabytes: len(b"a" * (megabytes << 20))
request(30)  # from now on glibc keeps freed blocks of up to this size
before, threads = psutil.Process().memory_info().rss, [ThreadPoolExecutor(1) for _ in range(8)]
for thread in threads:
    thread.submit(request, 20).result()
print(psutil.Process().memory_info().rss - before >> 20)
"""


def test_threads_use_again_the_memory_that_others_have_freed(tmp_path):
    command = [sys.executable, "-c", TAKING_TURNS]
    assert int(subprocess.check_output(command, env=environment_for(tmp_path))) < 3 * 20
