import os
import socket

assert os.environ["FORMIC_PORT"] == "3333"
stream = socket.create_connection(("127.0.0.1", 3333)).makefile("rw")
for line in stream:
    if answer := {"HELO": "AUTH player", "TURN": "ROLL"}.get(line.split()[0]):
        print(answer, file=stream, flush=True)
