"""Real nginx and Caddy on loopback, with TLS and the app under /hermes/, and otherwise their defaults."""

import contextlib
import http.client
import os
import shutil
import socket
import ssl
import subprocess

from hermes_ui.demo.throwaway import free_port

from .client import Client
from .waiting import TIMEOUT, wait_for

NGINX = """
daemon off; master_process off; pid {folder}/pid; error_log stderr;
events {{}}
http {{
    access_log off;
    client_body_temp_path {folder}/body; proxy_temp_path {folder}/proxy; fastcgi_temp_path {folder}/fastcgi;
    uwsgi_temp_path {folder}/uwsgi; scgi_temp_path {folder}/scgi;
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate {folder}/cert.pem; ssl_certificate_key {folder}/key.pem;
        location /hermes/ {{ proxy_pass http://127.0.0.1:{upstream}/; }}
    }}
}}
"""
CADDY = """
{{
    admin off
    auto_https off
    servers {{
        protocols h1 h2
    }}
}}
:{port} {{
    bind 127.0.0.1
    tls {folder}/cert.pem {folder}/key.pem
    handle_path /hermes/* {{
        reverse_proxy 127.0.0.1:{upstream}
    }}
}}
"""
_KINDS = {
    "nginx": (NGINX, ["-e", "stderr", "-c"]),
    "caddy": (CADDY, ["run", "--adapter", "caddyfile", "--config"]),
}


class Proxy(Client):
    """A client that goes through the proxy. A browser opens `url`."""

    def __init__(self, port):
        super().__init__(port, {"Host": f"box.test:{port}"})
        self.url = f"https://box.test:{port}/hermes"

    def connect(self):
        context = ssl.create_default_context()
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        return http.client.HTTPSConnection("127.0.0.1", self.port, timeout=TIMEOUT, context=context)

    def is_up(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


@contextlib.contextmanager
def running_proxy(kind, server, folder):
    template, arguments = _KINDS[kind]
    program = shutil.which(kind, path=os.environ["PATH"] + ":/usr/sbin")
    assert program, f"{kind} is missing: run `tests/run --setup` first."
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=box.test -keyout key.pem -out cert.pem"
    subprocess.run(certify.split(), cwd=folder, check=True, capture_output=True)
    proxy, config, log = Proxy(free_port()), folder / f"{kind}.conf", folder / f"{kind}.log"
    config.write_text(template.format(folder=folder, port=proxy.port, upstream=server.port))
    with log.open("wb") as output:
        process = subprocess.Popen([program, *arguments, config], env={"HOME": str(folder)}, stderr=output)
    try:
        wait_for(lambda: proxy.is_up() or process.poll() is not None)
        assert process.poll() is None, log.read_text()
        yield proxy
    finally:
        process.kill()
        process.wait()
