"""Two ways to use the page in a test: in a browser, and by posting its forms with no script."""

import io
import re
from html import unescape
from pathlib import Path

import pandas as pd

from situcrete.report.output import csv_bytes

# A project's screen is at rest once its script has started and has nothing in hand. Other pages have none.
SETTLED = "html.has-script body:not([aria-busy]):not(:has(#progress)), main.home"
_DROP = """files => {
    const data = new DataTransfer();
    for (const [name, bytes] of files) data.items.add(new File([new Uint8Array(bytes)], name));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer: data, bubbles: true, cancelable: true}));
}"""


def contents(file):
    """A file is a path, or a name with its text or bytes."""
    name, data = (file.name, file.read_bytes()) if isinstance(file, Path) else file
    return name, data.encode() if isinstance(data, str) else data


def assert_same_numbers(csv, result):
    shown, expected = (pd.read_csv(io.BytesIO(data)) for data in (csv, csv_bytes(result)))
    steady = [name for name in expected if not name.startswith("seconds")]
    pd.testing.assert_frame_equal(shown[steady], expected[steady], rtol=1e-6)


class User:
    def __init__(self, page):
        self.page = page

    def settle(self):
        self.page.wait_for_function("selector => !!document.querySelector(selector)", arg=SETTLED, polling=15)

    def open(self, address):
        self.page.goto(address)
        self.settle()

    def come_back(self, app):
        """To this screen on another day, when the app has been started afresh."""
        app.restart()
        self.page.reload()
        self.settle()

    def tab_to(self, selector):
        for _ in range(100):
            if self.page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {selector}")

    def start(self, kind, name="Quay"):
        self.open("/")
        self.page.get_by_label(f"Name of the new {kind}").fill(name)
        self.page.get_by_label(f"Start a {kind}").click()
        self.page.wait_for_url("**/p/**")
        self.settle()

    def go(self, link):
        """By a link of the menu or the tabs."""
        with self.page.expect_navigation():
            self.page.locator("nav").get_by_role("link", name=link, exact=True).click()
        self.settle()

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).first.click()
        self.settle()

    def add(self, role, name):
        self.page.get_by_label(f"Name of a new {role}", exact=True).fill(name)
        self.press(f"Add the {role}")

    def enter(self, **options):
        for name, text in options.items():
            field = self.page.locator(f"main [name={name}]:not([type=hidden])")
            if not field.first.is_visible():
                self.page.click(f"main details:has([name={name}]) > summary")
            if field.first.get_attribute("type") == "checkbox":
                for box in field.all():
                    box.set_checked(box.get_attribute("value") in text.split(","))
            elif field.evaluate("field => field.tagName") == "SELECT":
                field.select_option(text)
            else:
                field.fill(text)
        self.page.evaluate("document.activeElement.blur()")
        self.settle()

    def choose(self, place, *files):
        """Give a place its files. The step that shows how a table is read is passed as it stands."""
        given = [{"name": name, "mimeType": "", "buffer": data} for name, data in map(contents, files)]
        self.page.set_input_files(f"#file-{place}", given)
        self.settle()
        self.accept_layouts()

    def accept_layouts(self):
        while self.page.is_visible("#confirm-layout"):
            self.page.click("#confirm-layout")
            self.settle()

    def drop(self, *files):
        self.page.evaluate(_DROP, [(name, list(data)) for name, data in map(contents, files)])
        self.settle()

    def suggestions(self):
        return self.page.locator(".tray option:checked").all_inner_texts()

    def place(self, *destinations):
        for at, words in enumerate(destinations):
            self.page.select_option(f"#to-{at}", label=words)
        self.press("Place the files")
        self.accept_layouts()

    def cell(self, address):
        column, row = ord(address[0]) - ord("A"), int(address[1:]) - 1
        return self.page.locator(f"#cells tr[data-row='{row}'] td").nth(column)

    def type_cells(self, **cells):
        for address, text in cells.items():
            self.cell(address).click()
            self.page.keyboard.type(text)
            self.page.keyboard.press("Enter")
        self.settle()

    def download(self, kind):
        with self.page.expect_download() as arriving:
            self.page.click(f"#download-{kind}")
        return arriving.value.path().read_bytes()

    def text(self, selector="main"):
        return " ".join(" ".join(self.page.locator(selector).all_text_contents()).split())


class FormUser:
    """It holds the page that came last, and sends that page's revision with each form."""

    def __init__(self, client):
        self.client = client

    def get(self, address):
        return self._arrive(self.client.get(address, follow_redirects=True))

    def post(self, address, fields=(), headers=None, **files):
        data = dict(fields)
        for name, given in files.items():
            listed = given if isinstance(given, list) else [given]
            data[name] = [(io.BytesIO(content), file) for file, content in map(contents, listed)]
        return self._arrive(self.client.post(address, data=data, headers=headers, follow_redirects=True))

    def do(self, action, fields=(), **files):
        return self.post(self.address, {"do": action, "seen": self.revision, **dict(fields)}, **files)

    def _arrive(self, response):
        self.status, self.html, self.address = response.status_code, response.text, response.request.path
        if found := re.search(r'data-task="([^"]+)"', self.html):
            while not self.client.get(found[1]).json.get("ended"):
                pass
            return self.get(response.request.full_path) if self.status == 200 else self
        return self

    def beside(self, screen):
        """The address of another screen of this part."""
        return f"{self.address.rpartition('/')[0]}/{screen}"

    @property
    def root(self):
        return "/".join(self.address.split("/")[:3])

    @property
    def revision(self):
        return re.search(r'data-revision="(\d+)"', self.html)[1]

    @property
    def text(self):
        return " ".join(unescape(re.sub(r"<[^>]*>", " ", self.html)).split())

    @property
    def error(self):
        found = re.search(r'class="message error"[^>]*>(.*?)</p>', self.html, re.DOTALL)
        return unescape(found[1]) if found else ""

    def download(self, kind):
        return self.client.get(f"{self.address}/download.{kind}").data
