"""Whole sites, each invented in the shape that its tool gives."""

import tomllib
from io import BytesIO

import pytest
from PIL import Image

from bibsite.commands.importing.sites import samples
from bibsite.commands.importing.sites.contents import Text
from support import bibsite, exported, files_of, write


def picture():
    stream = BytesIO()
    Image.new("RGB", (4, 4)).save(stream, "PNG")
    return stream.getvalue()


def page(fields, body=""):
    return f"---\n{fields}\n---\n{body}\n"


class Moved:
    def __init__(self, tmp_path, files):
        self.old, self.new = tmp_path / "old", tmp_path / "new"
        write(self.old, files)
        self.new.mkdir()
        before = files_of(self.old)
        done = bibsite(self.new, "import", "../old")
        assert (done.returncode, done.stderr) == (0, "")
        self.said, written = done.stdout, files_of(self.new)
        assert "(0 new files" in bibsite(self.new, "import", "../old").stdout
        assert (files_of(self.old), files_of(self.new)) == (before, written)
        built = bibsite(self.new, "build", "--strict")
        assert built.returncode == 0, built.stderr
        self.settings = tomllib.loads(written["bibsite.toml"].decode())
        self.works = {work["title"]: work for work in exported(self.new)}

    def __getitem__(self, address):
        return (self.new / "site" / address).read_text(encoding="utf-8")


def test_al_folio(tmp_path):
    site = Moved(
        tmp_path,
        {
            "_config.yml": "title: blank\nfirst_name: Ida\nlast_name: Voss\nurl: https://pond.test\nbaseurl: /ida\n"
            "github_username: ivoss\ncollections:\n  news: {permalink: '/news/:path/'}\n  projects: {output: true}\n",
            "_bibliography/papers.bib": "---\n---\n@book{old, author = {Einstein, A.}, title = {Light}, year = 1905}\n"
            "@string{pl = {Pond Letters}}\n@article{reeds, author = {Ida Voss and Otis Brandt}, title = {Reeds},\n"
            "journal = pl, year = 2020, pdf = {reeds.pdf}, preview = {reeds.png}, press = {https://press.test/a},\n"
            "cofirst_authors = {Otis Brandt}}\n",
            "_pages/about.md": page("permalink: /\nsubtitle: Botanist\nprofile: {image: me.png}", "I study mud."),
            "_pages/publications.md": page("permalink: /publications/\nnav: true", "{% bibliography %}"),
            "_pages/projects.md": page(
                "title: projects\npermalink: /projects/\nnav: true", "{% for p in site.projects %}x{% endfor %}"
            ),
            "_projects/silt.md": page(
                "title: Silt\ndescription: How it settles",
                '<div class="row">\n    {% include figure.liquid path="assets/img/me.png" caption="A *ditch*" %}\n'
                "    See {% cite reeds %} and [all]({{ '/publications/' | relative_url }}).\n</div>",
            ),
            "_projects/1_project.md": page("title: project 1", "Show your work."),
            "_news/prize.md": page("date: 2021-03-04 10:00:00-0400\ninline: true", "We won a prize."),
            "_posts/2015-01-02-maps.md": page("title: a post with maps", "Maps."),
            "assets/pdf/reeds.pdf": b"%PDF reeds",
            "assets/pdf/unused.pdf": b"%PDF",
            "assets/pdf/example_pdf.pdf": b"%PDF",
            "assets/img/me.png": picture(),
            "assets/img/publication_preview/reeds.png": picture(),
        },
    )
    assert "Imported 1 publication, 1 person, 1 news item, 3 pages, 2 pictures, 2 documents" in site.said
    assert all(name in site.said for name in ("papers.bib (old)", "1_project.md", "maps.md", "example_pdf.pdf"))
    assert (site.settings["title"], site.settings["owner"]) == ("Ida Voss", "Ida Voss")
    assert {field["name"]: field["show"] for field in site.settings["site"]["fields"]} == {
        "press": "button",
        "cofirst_authors": "mark",
    }
    assert site.works["Reeds"]["container-title"] == "Pond Letters"
    assert all(text in site["index.html"] for text in ("I study mud", "We won a prize", "Botanist", "github.com/ivoss"))
    assert 'href="../pages/projects/silt.html">Silt</a>: How it settles' in site["pages/projects.html"]
    silt = site["pages/projects/silt.html"]
    assert all(text in silt for text in ("<em>ditch</em>", "<img", "voss-2020-reeds", '"../../index.html">all'))
    assert "news/prize.html" in site["news/prize/index.html"] and "index.html" in site["publications/index.html"]
    assert site["assets/pdf/reeds.pdf"] == "%PDF reeds"


def test_jekyll_scholar(tmp_path):
    site = Moved(
        tmp_path,
        {
            "_config.yml": "title: Ponds\nscholar: {source: ./refs, repository: papers}\n",
            "_layouts/bibtex.html": "{{ page.entry }}",
            "refs/all.bib": "@book{voss:2020, author = {Ida Voss}, title = {Reeds}, year = 2020}\n"
            "@book{sedges, author = {Ida Voss}, title = {Sedges}, year = 2021}",
            "papers/sedges.pdf": b"%PDF",
            "methods.md": page("title: Methods", "As in {% cite voss:2020 --file all %}.\n{% bibliography --cited %}"),
            "_posts/2020-05-06-hello.md": page("title: We moved\ncategories: Lab", "To a bigger pond."),
        },
    )
    assert "voss-2020-reeds" in site["bibliography/voss_2020.html"] and "voss-2020-reeds" in site["pages/methods.html"]
    assert ".pdf" in site["publications/voss-2021-sedges.html"]
    assert "news/2020-05-06-hello.html" in site["lab/2020/05/06/hello.html"]


def test_hugo_blox(tmp_path):
    person = "title: {}\nuser_groups: [{}]".format
    site = Moved(
        tmp_path,
        {
            "config/_default/hugo.yaml": "title: Pond Lab\nbaseURL: https://pond.test/\n"
            "permalinks: {event: '/talk/:slug/'}",
            "config/_default/languages.yaml": "en: {contentDir: content/en}\nde: {contentDir: content/de}",
            "content/de/_index.md": page("title: Teich"),
            "content/en/_index.md": page("sections:\n- block: hero\n  content: {text: We dig.}"),
            "content/en/people/index.md": page("sections:\n- block: people\n  content: {user_groups: [Heads, Staff]}"),
            "content/en/authors/admin/_index.md": page(person("Ida Voss", "Staff") + "\nsuperuser: true"),
            "content/en/authors/admin/avatar.png": picture(),
            "content/en/authors/ob2/_index.md": page(person("Otis Brandt", "Heads")),
            "content/en/authors/stock/_index.md": page("title: Al Stock\nemail: a@example.org", "Lorem ipsum."),
            "content/en/publication/Reeds/index.md": page(
                "title: Reeds\nauthors: [ob2, admin]\ndate: 2020-02-03\nurl_pdf: https://www.pond.test/up/r.pdf"
            ),
            "content/en/publication/demo/index.md": page("title: An example journal article\nurl_pdf: ''"),
            "content/en/publication/demo/cite.bib": "@article{x, title = {Another title}, year = 2013}",
            "content/en/event/x/index.md": page("title: On mud!\nauthors: [admin]\ndate: 2021-02-03\nall_day: true"),
            "content/en/post/trip/index.md": page("title: A trip\ndate: 2022-03-04", '{{< figure src="a b.png" >}}'),
            "content/en/post/trip/a b.png": picture(),
            "static/up/r.pdf": b"%PDF r",
        },
    )
    assert "Imported 1 publication, 1 talk, 2 people, 1 news item, 1 page, 2 pictures, 1 document" in site.said
    assert site.works["Reeds"]["custom"]["people"] == ["otis-brandt", "ida-voss"] and "owner" not in site.settings
    assert site["people.html"].index("Heads") < site["people.html"].index("Staff") and "avatar" in site["people.html"]
    assert "pond.test/up" not in site["publications/brandt-2020-reeds.html"] and site["up/r.pdf"] == "%PDF r"
    assert "suspect-value" not in bibsite(site.new, "check", "--json").stdout
    assert "We dig." in site["index.html"] and "files/a-b-" in site["news/trip.html"]
    old = {"publication/reeds": "brandt-2020", "talk/on-mud": "voss-2021", "author/ida-voss": "authors/ida-voss"}
    assert all(new in site[f"{address}/index.html"] for address, new in old.items())


def test_academicpages(tmp_path):
    site = Moved(
        tmp_path,
        {
            "_config.yml": "title: Your Name / Site Title\nauthor: {name: Ida Voss, avatar: me.png}\n"
            "collections:\n  talks: {permalink: '/:collection/:path/'}\n",
            "_data/navigation.yml": "main:\n- {title: CV, url: /files/cv.pdf}\n- {title: Blog, url: 'https://b.test/'}",
            "_publications/a.md": page("title: Paper Title Number 1\ncollection: publications"),
            "_talks/mud.md": page("title: On mud\ncollection: talks\nvenue: Pond Days\ndate: 2020-02-03"),
            "_pages/markdown.md": page("title: Markdown\npermalink: /markdown/", "A guide."),
            "images/me.png": picture(),
            "files/cv.pdf": b"%PDF",
        },
    )
    assert list(site.works) == ["On mud"] and site.works["On mud"]["author"] == [{"family": "Voss", "given": "Ida"}]
    assert "2020-on-mud" in site["talks/mud/index.html"]
    assert all(text in site["index.html"] for text in (">CV</a>", "https://b.test/", "me-png-small"))
    assert "incomplete" not in bibsite(site.new, "check", "--json").stdout


def test_lab_website_template(tmp_path):
    cited = "- id: doi:10.5555/{}\n  title: {}\n  authors: [{}]\n  publisher: Ponds\n  date: '2020-01-01'\n{}".format
    site = Moved(
        tmp_path,
        {
            "_config.yaml": "title: Pond Lab\n",
            "_data/citations.yaml": cited("a", "Borrowed", "Al Stock", "  description: Lorem ipsum.\n")
            + cited("b", "Reeds", "I. Voss, Al Stock", "")
            + cited("c", "Borrowed too", "Al Stock, Bo Stock", "")
            + cited("d", "Sedges", "Cy Stock", ""),
            "_members/ida.md": page("name: Ida Voss\nrole: phd\ngroup: alum\nlinks: {github: iv}", "Lorem ipsum."),
            "_members/jane.md": page("name: Jane Doe", "Lorem ipsum."),
            "_members/otis.md": page("name: Otis Brandt\nrole: ra"),
            "_data/types.yaml": "ra: {description: Research assistant}",
            "_data/projects.yaml": "- {title: Cool Reed Map, description: Lorem ipsum.}\n"
            "- {title: Cool ponds, description: In the shade.}\n- {title: Silt, description: Lorem ipsum.}",
            "team/index.md": page("title: Team\nnav: {order: 1}", '{% include list.html data="members" %}'),
        },
    )
    assert set(site.works) == {"Reeds", "Sedges"} and "Research assistant" in site["people.html"]
    projects = site["pages/projects.html"]
    assert "Cool ponds" in projects and "Silt" in projects and "Reed Map" not in projects
    assert all(text in site["people.html"] for text in ("Alumni", "PhD student")) and "Jane" not in site["people.html"]
    assert "people.html" in site["team/index.html"] and "authors/ida-voss.html" in site["members/ida.html"]


BIB = {"_bibliography/a.bib": "@book{a, author = {Voss, I. and Brandt, Otis}, title = {Reeds}, year = 2020}"}


def documents_of(site):
    return {address for address in files_of(site.new / "site") if address.endswith((".pdf", ".docx"))}


def test_unlinked_documents_keep_their_addresses_if_jekyll_served_them(tmp_path):
    files = ("files/old talk.pdf", "files/form.docx", "_drafts/a.pdf", "own/b.pdf", "c.draft.pdf", "files/paper1.pdf")
    site = Moved(tmp_path, BIB | {"_config.yml": "exclude: [own/, '*.draft.pdf']"} | dict.fromkeys(files, b"%PDF"))
    assert documents_of(site) == {"files/old talk.pdf", "files/form.docx"}
    assert all(file in site.said for file in files[2:])


def test_an_old_hugo_site_keeps_its_documents_and_its_contact(tmp_path):
    files = {
        "config.toml": "title = 'Pond Lab'\n[params]\ndescription = 'Pond Lab'\nemail = 'lab@pond.test'\n"
        "address = {street = '1 Reed Lane', city = 'Fen'}",
        "content/home/contact.md": page("widget: contact\ntitle: Contact"),
        "content/publication/Reeds/index.md": page("title: Reeds\ndate: 2020-02-03\nauthors: [Ida Voss]"),
        "content/publication/demo/index.md": page("title: An example preprint"),
        "content/post/soon/index.md": page("title: Soon\ndraft: true"),
    }
    unlinked = ("static/up", "content/publication/Reeds", "content/publication/demo", "content/post/soon", "notes")
    site = Moved(tmp_path, files | {f"{folder}/a.pdf": b"%PDF" for folder in unlinked})
    assert documents_of(site) == {"up/a.pdf", "publication/reeds/a.pdf"}
    assert "1 Reed Lane, Fen" in site["index.html"] and "description" not in site.settings


def test_people_in_data_files(tmp_path):
    shows = (
        "{{% for p in site.data.{} %}}{{{{ p.role }}}} {{{{ p.photo }}}} {{{{ p.url }}}} {{{{ p.now }}}}{{% endfor %}}"
    )
    files = {
        "_config.yml": "title: Pond Lab\nfirst_name: Ida\nlast_name: Voss\ngithub_username: ivoss",
        "_pages/about.md": page(
            "layout: about\npermalink: /\nsubtitle: Since 2001\nprofile: {image: logo.png}", "Mud."
        ),
        "_pages/now.md": page("permalink: /now/", shows.format("members")),
        "_pages/then.md": page("permalink: /then/", shows.format("alumni")),
        "_data/members.yml": "lab_head: {name: Ida Voss, role: Professor, photo: ida}\ngroups:\n"
        "- name: PhD students\n  members:\n  - {name: Otis Brandt, url: 'https://otis.test/', email: own@otis.test}",
        "_data/alumni.yml": "- {name: Bea Quill, now: Fen University}\n- {name: Otis Brandt, role: Intern}",
        "_pages/staff.md": page("permalink: /staff/", shows.format("technical_staff")),
        "_data/technical_staff.yml": "fen: {name: Di Fen, role: undergrad}",
        "_data/applying_students.yml": "- {name: Cy Moor}",
        "assets/img/logo.png": picture(),
        "assets/img/team/ida.png": picture(),
    }
    site = Moved(tmp_path, BIB | files)
    people = site["people.html"]
    order = ("Lab head", "ida-png", "Professor", "PhD students", "Otis Brandt")
    order += ("Technical staff", "Undergraduate student", "Alumni", "Bea Quill")
    assert sorted(order, key=people.index) == list(order) and "logo" not in people and "Intern" not in people
    assert "github.com/ivoss" in site["authors/ida-voss.html"] and "Fen University" in site["authors/bea-quill.html"]
    assert "https://otis.test/" in site["authors/otis-brandt.html"] and "people.html" in site["then/index.html"]
    assert "Since 2001" in site["index.html"] and "files/logo" in site["index.html"] and "owner" not in site.settings
    assert not any(b"own@otis" in content or b"Cy Moor" in content for content in files_of(site.new).values())
    assert "applying_students.yml" in site.said


def test_a_lab_in_the_place_of_the_owners_name_is_no_person(tmp_path):
    site = Moved(tmp_path, BIB | {"_config.yml": "title: blank\nfirst_name: Pond\nlast_name: Lab"})
    assert site.settings["title"] == "Pond Lab" and not (site.new / "records/people").exists()


def test_no_file_from_outside_the_site_comes(tmp_path):
    write(tmp_path, {"private.pdf": b"private"})
    (tmp_path / "old").mkdir()
    (tmp_path / "old/linked.pdf").symlink_to(tmp_path / "private.pdf")
    body = "[a](../private.pdf) [b](/linked.pdf) [c](/.hidden/a.pdf)"
    files = {"_config.yml": "title: P", "_bibliography/a.bib": "@book{a, title = {Reeds}, year = 2020}"}
    site = Moved(tmp_path, files | {"about.md": page("title: About", body), ".hidden/a.pdf": b"private"})
    assert b"private" not in files_of(site.new).values()


def test_damaged_front_matter_is_named_and_the_rest_comes(tmp_path):
    files = {"_config.yml": "title: P", "_posts/2020-01-02-a.md": page("title: [a"), "a.md": page("title: A", "Mud.")}
    write(tmp_path / "old", files)
    write(tmp_path / "new", {"bibsite.toml": "language = 'de'"})
    done = bibsite(tmp_path / "new", "import", "../old")
    assert done.returncode == 1 and done.stderr.startswith("../old/_posts/2020-01-02-a.md:2: error")
    assert '  title = "P"' in done.stdout and (tmp_path / "new/records/pages/a.md").exists()


TITLES = {
    "An example conference paper": True,
    "Talk 2 on a Topic in Your Field": True,
    "Sample complexity of reeds": False,
    "Example-based synthesis": False,
    "Future ponds": False,
    "Publication bias in 2 journals": False,
    "Know your field": False,
    "Project 2025": False,
}


@pytest.mark.parametrize(("title", "expected"), TITLES.items())
def test_placeholder_titles(title, expected):
    assert samples.is_placeholder(title) is expected


@pytest.mark.parametrize("kept", [{"labels": ("sample-posts",)}, {"summary": "an example of a short post"}])
def test_a_real_post_may_keep_one_sign_of_the_sample_it_began_as(kept):
    assert not samples.is_sample_text(
        Text(source="a.md", address="/a/", title="Why I left al-folio", body="Mud.", **kept)
    )
