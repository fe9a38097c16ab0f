from urllib.parse import urlencode

from tests.support.browser import button


def write(path, content=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def open_file(ui, page, path):
    ui.open(page, "files?" + urlencode({"file": path}))


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def act(page, name, item):
    """Choose from the menu of a row."""
    button(page, f"Actions for {name}").click()
    page.get_by_role("menuitem", name=item).click()
