"""A mailbox on loopback: enough of IMAP over TLS and of SMTP with STARTTLS to take mail, and to answer it."""

import contextlib
import email
import socketserver
import ssl
import subprocess
import threading


class Mailbox:
    """`sent` has the messages from its owner."""

    def __init__(self, folder, password):
        self.certificate, key = folder / "mail.pem", folder / "mail.key"
        subject = ["-subj", "/CN=127.0.0.1", "-addext", "subjectAltName=IP:127.0.0.1"]
        files = ["-keyout", key, "-out", self.certificate]
        command = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "2", *subject, *files]
        subprocess.run(command, check=True, capture_output=True)
        self._tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self._tls.load_cert_chain(self.certificate, key)
        self._password = password
        self._servers, self._mail, self._seen, self.sent = [], [], set(), []
        self.imap_port, self.smtp_port = self._serve(self._imap), self._serve(self._smtp)

    def _serve(self, talk):
        def handle(connection, *_):
            with contextlib.suppress(OSError):
                talk(connection)

        server = socketserver.ThreadingTCPServer(("127.0.0.1", 0), handle)
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        self._servers.append(server)
        return server.server_address[1]

    def deliver(self, sender, text):
        """The mail comes with `mx.test`'s word that it is from that sender."""
        vouched = f"mx.test; dmarc=pass header.from={sender.partition('@')[2]}"
        head = f"Authentication-Results: {vouched}\r\nFrom: {sender}\r\nMessage-ID: <{len(self._mail)}@mx.test>"
        self._mail.append(f"{head}\r\nSubject: Hello\r\n\r\n{text}\r\n")

    def _untagged(self, verb, action="", which="", *rest):
        if verb != "UID":
            return {"CAPABILITY": "* CAPABILITY IMAP4rev1\r\n", "SELECT": f"* {len(self._mail)} EXISTS\r\n"}.get(verb)
        if action == "SEARCH":
            uids = [str(uid) for uid in range(1, len(self._mail) + 1) if which == "ALL" or uid not in self._seen]
            return f"* SEARCH {' '.join(uids)}\r\n"
        self._seen.add(int(which))
        mail = self._mail[int(which) - 1]
        return f"* {which} FETCH (UID {which} RFC822 {{{len(mail)}}}\r\n{mail})\r\n"

    def _imap(self, plain):
        with self._tls.wrap_socket(plain, server_side=True) as connection, connection.makefile() as lines:
            connection.sendall(b"* OK ready\r\n")
            for line in lines:
                tag, words = line.split()[0], line.upper().split()[1:]
                refused = words[0] == "LOGIN" and self._password not in line
                answer = "NO [AUTHENTICATIONFAILED] Wrong password" if refused else "OK done"
                connection.sendall(f"{self._untagged(*words) or ''}{tag} {answer}\r\n".encode())

    def _smtp(self, connection):
        answers = {b"EHLO": b"250-mock\r\n250-STARTTLS\r\n250 AUTH PLAIN", b"STAR": b"220 go", b"AUTH": b"235 in"}
        answers[b"QUIT"] = b"221 bye"
        connection.sendall(b"220 ready\r\n")
        while verb := connection.recv(4096)[:4].upper():
            if verb == b"DATA":
                connection.sendall(b"354 go on\r\n")
                with connection.makefile("rb") as lines:
                    self.sent.append(email.message_from_bytes(b"".join(iter(lines.readline, b".\r\n"))))
            connection.sendall(answers.get(verb, b"250 ok") + b"\r\n")
            if verb == b"STAR":
                connection = self._tls.wrap_socket(connection, server_side=True)
        connection.close()

    def close(self):
        for server in self._servers:
            server.shutdown()
            server.server_close()
