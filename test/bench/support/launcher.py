"""Starts and times one process for each line of JSON, with vfork as the hosts do.

Node copies its own page tables for every child, which takes longer than the shell that is being timed.
"""
import json
import os
import socket
import sys
import time

for line in sys.stdin:
    call = json.loads(line)
    os.chdir(call["cwd"])
    (feed, stdin), (output, stdout) = socket.socketpair(), socket.socketpair()
    streams = [(os.POSIX_SPAWN_DUP2, end.fileno(), number) for number, end in enumerate([stdin, stdout, stdout])]
    started = time.perf_counter()
    pid = os.posix_spawnp(call["argv"][0], call["argv"], call["env"], file_actions=streams)
    feed.sendall(call["input"].encode())
    for end in feed, stdin, stdout:
        end.close()
    text = b"".join(iter(lambda: output.recv(65536), b""))
    _, status = os.waitpid(pid, 0)
    ms = (time.perf_counter() - started) * 1000
    output.close()
    print(json.dumps({"ms": ms, "status": status, "output": text.decode()}), flush=True)
