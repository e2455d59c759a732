import subprocess
import sys

from playwright.sync_api import expect

from support import write

REEDS = "@article{a, author = {Ada Example}, title = {Reeds}, journal = {Letters}, year = 2024}"


def test_the_preview_reloads_and_shows_problems(browser, tmp_path):
    write(tmp_path, {"records/a.bib": REEDS})
    command = [sys.executable, "-m", "bibsite", "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as child:
        try:
            with browser.new_page() as page:
                page.goto(child.stdout.readline().split()[1])
                write(tmp_path, {"records/a.bib": REEDS.replace("Reeds", "Rushes")})
                expect(page.get_by_role("link", name="Rushes", exact=True)).to_be_visible(timeout=30_000)
                write(tmp_path, {"bibsite.toml": "titel = 1"})
                expect(page.get_by_text("did you mean `title`")).to_be_visible(timeout=30_000)
                expect(page.get_by_role("link", name="Rushes", exact=True)).to_be_visible()
        finally:
            child.terminate()
