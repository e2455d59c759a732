"""The review page, used as an owner would."""

import contextlib
import subprocess
import sys

from playwright.sync_api import expect

from merge.folder import entry
from support import bibsite, exported, files_of, write

PATIENCE = 20_000


def paper(key, **changes):
    return entry(key, **{"journal": "Ponds"} | changes)


@contextlib.contextmanager
def reviewing(page, folder, *entries):
    write(folder, {"records/a.bib": "\n".join(entries)})
    command = [sys.executable, "-m", "bibsite", "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as child:
        try:
            page.goto(child.stdout.readline().split()[1])
            page.get_by_role("link", name="Review doubts").click()
            expect(page.locator("#left")).to_contain_text("left", timeout=PATIENCE)
            yield
            page.goto("about:blank")
        finally:
            child.terminate()


def await_answers(page, number):
    """They are listed once the server has read them back."""
    expect(page.get_by_role("button", name=f"Your answers {number}")).to_be_visible(timeout=PATIENCE)


def test_a_duplicate_a_person_and_a_batch_of_keywords(page, tmp_path, violations):
    entries = [
        paper("a", keywords="reed beds, frost crack, sedges"),
        paper("b", year=2021, keywords="reed beds"),
        paper("c", title="Frost", author="Quill, Alex", keywords="reed bed, frost cracks"),
        paper("d", title="Thaw", author="Quill, Alexander", keywords="frost cracks, sedge"),
    ]
    with reviewing(page, tmp_path, *entries):
        expect(page.locator("mark")).to_have_text(["2020", "2021"])
        assert violations(page) == []
        page.keyboard.press("d")
        expect(page.locator("h2")).to_have_text("Are these one person?")
        await_answers(page, 1)
        page.keyboard.press("u")
        expect(page.locator("h2")).to_have_text("Are these one work?")
        page.keyboard.press("s")
        page.get_by_role("button", name="Same person, as “Quill, Alexander”").click()
        page.keyboard.press("a")
        page.get_by_role("checkbox", name="sedge").uncheck()
        assert violations(page) == []
        page.get_by_role("button", name="Accept 2 suggestions").click()
        page.get_by_role("button", name="Different").click()
        await_answers(page, 5)
        expect(page.locator("h2")).to_have_text("Which year is right?")  # joining the two has raised this
        page.get_by_role("button", name="2021").click()
        await_answers(page, 6)
        expect(page.locator("h2")).to_have_text("No doubts are left")

    assert bibsite(tmp_path, "check").stderr == "Found no problems.\n"
    assert "3 works, 3 people" in (built := bibsite(tmp_path, "build", "--strict")).stderr + built.stdout
    site = files_of(tmp_path / "site")
    assert b"alexander-quill.html" in site["authors/alex-quill.html"]
    assert all(title in site["authors/alexander-quill.html"] for title in (b"Frost", b"Thaw"))
    assert b"Frost" in site["keywords/reed-beds.html"]
    assert (tmp_path / "records/a.bib").read_text() == "\n".join(entries)


def test_a_correction_is_refused_put_right_and_taken_back(page, tmp_path, complaints, violations):
    title = "Reeds &lt;img src=x&gt; and ponds"
    with reviewing(page, tmp_path, paper("a", title=title, year=None, volume=1999)):
        assert violations(page) == [] and page.locator("main img").count() == 0
        page.keyboard.press("e")
        page.keyboard.type("sultry days")  # these letters answer nothing while they are typed
        page.keyboard.press("Enter")
        expect(page.get_by_role("status")).to_contain_text("Not saved", timeout=PATIENCE)
        assert "422" in complaints.pop()
        expect(page.get_by_label("date")).to_have_value("sultry days")
        page.get_by_label("date").fill("1999")
        page.get_by_text("Other fields").click()
        page.get_by_label("volume").fill("")
        page.get_by_role("button", name="Save the correction").click()
        await_answers(page, 1)
        (item,) = exported(tmp_path)
        assert (item["issued"], item.get("volume")) == ({"date-parts": [[1999]]}, None)

        page.reload()
        page.get_by_role("button", name="Your answers").click()
        page.get_by_role("button", name="Take back").click()
        expect(page.get_by_role("button", name="Incomplete works")).to_be_visible(timeout=PATIENCE)


def test_an_unsure_reference_is_divided_anew(page, tmp_path):
    typed = "typed: Voss I. Reeds. Ponds 2020\nunsure: true\nauthors: Voss, I.\ntitle: Reeds. Ponds\ndate: 2020"
    write(tmp_path, {"records/typed.md": f"---\n{typed}\n---\n"})
    with reviewing(page, tmp_path):
        expect(page.locator("blockquote")).to_have_text("Voss I. Reeds. Ponds 2020")
        page.get_by_label("title").fill("Reeds")
        page.get_by_label("venue").press_sequentially("Ponds")
        page.keyboard.press("Control+Enter")
        await_answers(page, 1)
        expect(page.locator("h2")).to_have_text("No doubts are left")
    (item,) = exported(tmp_path)
    assert (item["title"], item["container-title"]) == ("Reeds", "Ponds")
