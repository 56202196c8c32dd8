"""A throw-away PostgreSQL server on this computer's loopback address."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg

PASSWORD = "s3cret-of-the-test"
ELSEWHERE = "127.1"
"""Short for 127.0.0.1, but Nuhara takes it for another computer's name."""


def find_programs():
    on_path = shutil.which("pg_ctl")
    debian = [] if os.name == "nt" else sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"))
    return next((Path(each).parent for each in [on_path, *debian[::-1]] if each), None)


class Postgres:
    """Has a role `lead` that may make roles and databases, but is no superuser."""

    def __init__(self, durable=False):
        self._programs = find_programs()
        self._folder = Path(tempfile.mkdtemp(prefix="nuhara-postgres-"))
        # The server refuses to run as root.
        self._user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        self._durable = durable
        self.socket_folder = "" if os.name == "nt" else self._folder
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]

    def __enter__(self):
        (self._folder / "password").write_text(PASSWORD)
        if self._user:
            shutil.chown(self._folder, self._user)
        options = ["-U", "admin", "--pwfile=password", "-A", "scram-sha-256", "-E", "UTF8"]
        self._run("initdb", "-D", "data", "--no-sync", "--no-locale", *options)
        self.start()
        self.execute(f"CREATE ROLE lead LOGIN CREATEROLE CREATEDB PASSWORD '{PASSWORD}'")
        return self

    def __exit__(self, *exception):
        self.stop()
        shutil.rmtree(self._folder)

    def start(self):
        options = (
            f"-p {self.port} -h 127.0.0.1 -k '{self.socket_folder}' {'' if self._durable else '-F'}"
        )
        self._run("pg_ctl", "-D", "data", "-l", "log", "-o", options, "-w", "start")

    def stop(self):
        self._run("pg_ctl", "-D", "data", "-m", "fast", "-w", "stop")

    def encrypt(self, name):
        """Restart with a self-signed certificate for that name, and return its file."""
        certificate = self._folder / "data" / "server.crt"
        subject = ["-subj", "/CN=test", "-addext", f"subjectAltName=DNS:{name}"]
        files = ["-keyout", "server.key", "-out", certificate.name]
        command = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", *subject, *files]
        subprocess.run(
            command, cwd=certificate.parent, user=self._user, check=True, capture_output=True
        )
        self.execute("ALTER SYSTEM SET ssl = on")
        self.stop()
        self.start()
        return certificate

    def execute(self, statement):
        with psycopg.connect(self.url("postgres", "admin"), autocommit=True) as db:
            db.execute(statement)

    def url(self, database, role="lead"):
        return f"postgresql://{role}:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        name = f"project_{secrets.token_hex(4)}"
        self.execute(f"CREATE DATABASE {name} OWNER lead")
        return name

    def _run(self, program, *arguments):
        command = [self._programs / program, *arguments]
        subprocess.run(
            command, cwd=self._folder, user=self._user, check=True, stdout=subprocess.DEVNULL
        )
