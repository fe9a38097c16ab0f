"""A gateway behind HTTPS, for which the server loads TLS only when it first dials it."""

import ssl
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer


class Health(BaseHTTPRequestHandler):
    def do_GET(self):
        self.wfile.write(b'HTTP/1.0 200 OK\r\nContent-Length: 30\r\n\r\n{"version": "9.9", "data": []}')


def test_it_is_reached_only_with_a_trusted_certificate(make_server, tmp_path):
    certify = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=mock -keyout key.pem -out cert.pem"
    subprocess.run([*certify.split(), "-addext", "subjectAltName=IP:127.0.0.1"], cwd=tmp_path, check=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "cert.pem", tmp_path / "key.pem")
    with HTTPServer(("127.0.0.1", 0), Health) as gateway:
        gateway.socket = context.wrap_socket(gateway.socket, server_side=True)
        threading.Thread(target=gateway.serve_forever, args=(0.05,), daemon=True).start()
        for trusted, version in ((None, None), (tmp_path / "cert.pem", "9.9")):
            url = f"https://127.0.0.1:{gateway.server_port}"
            server = make_server(None, "--hermes", url, env={"SSL_CERT_FILE": trusted})
            assert server.get("/api/dashboard/setup")["version"] == version
        gateway.shutdown()
