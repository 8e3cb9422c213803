"""Drives headless Chromium over its debugging pipe, with no driver and no network."""

import base64
import itertools
import json
import os
import shutil
import subprocess
import time

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--remote-debugging-pipe",
    # Chromium refuses to start as root with its sandbox on.
    *(["--no-sandbox"] if os.geteuid() == 0 else []),
]


def key_press(key):
    """A script that presses the key."""
    return (
        f"document.body.dispatchEvent(new KeyboardEvent('keydown', {{key: '{key}', bubbles: 1}}))"
    )


class Browser:
    def __init__(self, profile):
        # Chromium reads commands from descriptor 3, and answers on 4.
        launch = ["sh", "-c", 'exec "$@" 3<&0 4>&1 <&- >&2', "sh", shutil.which("chromium")]
        self.process = subprocess.Popen(
            [*launch, *FLAGS, f"--user-data-dir={profile}"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self.numbers = itertools.count(1)
        self.unread = b""
        self.events = []
        self.session = {}
        tab = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", **tab, flatten=True)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")

    def receive(self):
        while b"\0" not in self.unread:
            more = self.process.stdout.read1()
            assert more, "Chromium has ended"
            self.unread += more
        text, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(text)
        if "method" in message:
            self.events.append(message)
        return message

    def call(self, method, **parameters):
        request = {"id": next(self.numbers), "method": method, "params": parameters, **self.session}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        self.process.stdin.flush()
        while (reply := self.receive()).get("id") != request["id"]:
            pass
        return reply["result"]

    def happened(self, method):
        return [event["params"] for event in self.events if event["method"] == method]

    def open(self, path, width=1280):
        size = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        self.call("Emulation.setDeviceMetricsOverride", **size)
        self.run("location.protocol == 'file:' && sessionStorage.clear()")
        self.events.clear()
        self.call("Page.navigate", url=path.as_uri())
        while not self.happened("Page.loadEventFired") or self.run("location.protocol") != "file:":
            self.receive()

    def follow(self, script):
        """Runs a script that opens another page, and waits for that page."""
        before = self.run("location.href")
        self.events.clear()
        # It starts late, so that the reply comes before the page is left.
        self.run(f"setTimeout(() => {script}, 100)")
        while not self.happened("Page.frameNavigated"):
            self.receive()
        while self.run("document.readyState") != "complete":
            time.sleep(0.01)
        assert self.run("location.href") != before

    def printed_sheets(self):
        """The text of each sheet of paper, as far as it lies on the sheet."""
        pdf = base64.b64decode(self.call("Page.printToPDF", preferCSSPageSize=True)["data"])
        text = subprocess.run(
            ["pdftotext", "-raw", "-", "-"], input=pdf, capture_output=True, check=True
        )
        return text.stdout.decode().split("\f")[:-1]

    def run(self, script):
        outcome = self.call("Runtime.evaluate", expression=script, returnByValue=True)
        assert "exceptionDetails" not in outcome, outcome
        return outcome["result"].get("value")

    def texts(self, selector):
        """The text of each visible element that fits."""
        found = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return self.run(f"{found}.filter(e => e.checkVisibility()).map(e => e.textContent)")

    def close(self):
        self.session = {}
        self.call("Browser.close")
        self.process.communicate()
