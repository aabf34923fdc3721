"""The least that a server can do for a tap: one durable commit, then 3 KB to each follower."""

import asyncio
import json
import re
import sqlite3
import sys
from collections import defaultdict
from pathlib import Path

BOARD = b"x" * 3072


class Floor:
    def __init__(self, folder):
        self.followers = defaultdict(list)
        self.seqs = {}
        self.db = sqlite3.connect(folder / "floor.sqlite3")
        self.db.execute("PRAGMA journal_mode = WAL")
        self.db.execute("PRAGMA synchronous = FULL")
        self.db.execute("CREATE TABLE log (code, seq, body, PRIMARY KEY (code, seq)) WITHOUT ROWID")

    async def serve(self, reader, writer):
        try:
            while True:
                head = (await reader.readuntil(b"\r\n\r\n")).decode()
                body = await reader.readexactly(int(re.search(r"Content-Length: (\d+)", head)[1]))
                self.route(head.split()[1].split("/"), body, writer)
        except (asyncio.IncompleteReadError, ConnectionError):
            writer.close()

    def route(self, path, body, writer):
        if path[-1] == "events":
            self.followers[path[2]].append(writer)
            writer.write(b"HTTP/1.1 200 OK\r\n\r\n" + self.board(path[2]))
            return
        code = path[2] if path[-1] == "actions" else str(len(self.seqs))
        self.seqs[code] = self.seqs.get(code, -1) + 1
        with self.db:
            self.db.execute("INSERT INTO log VALUES (?, ?, ?)", (code, self.seqs[code], body))
        for follower in self.followers[code]:
            follower.write(self.board(code))
        answer = json.dumps({"code": code, "key": ""}).encode()
        writer.write(b"HTTP/1.1 200 OK\r\ncontent-length: %d\r\n\r\n%b" % (len(answer), answer))

    def board(self, code):
        return b"event: board\nid: %d\ndata: %b\n\n" % (self.seqs[code], BOARD)


async def main(folder):
    server = await asyncio.start_server(Floor(folder).serve, "127.0.0.1", backlog=2048)
    print(server.sockets[0].getsockname()[1], flush=True)
    await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
