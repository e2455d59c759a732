"""An invented laboratory whose site has every kind of page, and the means to build and read it in a test."""

import contextlib
from pathlib import Path

import lxml.html

from bibsite import build, config
from bibsite.commands import check
from support import write

BASE_URL = "https://example.org/repo/"
IMAGE = """
    <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 120 80"><rect width="120" height="80" fill="#cfe0d5"/>
    <path d="M30 80q4-40 14-62M58 80q0-34-6-58M84 80q-2-30 12-52" stroke="#47705a" stroke-width="3" fill="none"/></svg>
"""
SETTINGS = """
    title = "Wetland Ecology Lab"
    description = "An invented group that studies reeds, peat and the water between them."

    [site]
    page_size = 12
    footer = "Invented for tests. [About](pages/about.html)"
    menu = [{ title = "Institute", url = "https://institute.example.org/" }]

    [[groups]]
    name = "Projects"
    list = [
        { name = "Northern marshes", works = ["reeds"] },
        { name = "Peat cores", parent = "Northern marshes", members = ["Otis Brandt"] },
        { name = "Planned" },
    ]
"""
_SUBJECTS = ("Sedge growth", "Peat depth", "Methane flux", "Dragonfly counts", "Nitrate uptake", "Winter flooding")
_PLACES = ("in drained fens", "along a salinity gradient", "after forty years of grazing", "under a warming climate")
_TEAMS = ("Voss, Ida and Brandt, Otis", "Okafor, Nneka and Voss, I. and Lindqvist, Maja", "Brandt, Otis and Sato, Ren")
_VENUES = ("Journal of Invented Wetlands", "Mire Letters", "Annals of Standing Water")


def routine(count):
    """Ordinary articles, as BibTeX."""
    return "".join(
        f"@article{{routine{n}, author = {{{_TEAMS[n % 3]}}}, title = {{{_SUBJECTS[n % 6]} {_PLACES[n // 6 % 4]}"
        f"{f', survey {n}' if n >= 24 else ''}}}, journal = {{{_VENUES[n % 5 % 3]}}}, year = {2016 + n * n % 7},"
        f" volume = {n + 1}, pages = {{1--12}}, doi = {{10.5555/routine.{n}}}, keywords = {{wetlands}}}}\n"
        for n in range(count)
    )


_CROWD = [
    f"{a}{b}, {a[::-1].title()}" for a in ("Al", "Ber", "Cor", "Dan", "El") for b in "by dal ford gate ham ley".split()
]
_CROWD[17] = "Voss, Ida"

FILES = {
    "bibsite.toml": SETTINGS,
    "records/news/2022-05-02-prize.md": "# A prize for our reeds\n\nThe jury liked [@reeds].",
    "records/news/2022-03-01-boat.md": "We have a new boat.",
    "records/routine.bib": routine(24),
    "records/works.bib": r"""
        @article{reeds,
          author = {Voss*, Ida and Brandt*, Otis and de Marn, Tilde},
          title = {Reeds of the far north: \emph{Phragmites} and {CO$_2$} at $\Delta T > 2$},
          journal = {Journal of Invented Wetlands}, abbr = {JIW}, year = 2024, month = may, volume = 12, number = 3,
          pages = {101--119}, doi = {10.5555/reeds}, arxiv = {2301.00001}, keywords = {wetlands, carbon, tundra},
          abstract = {Reed beds are moving north. We followed 41 stands for nine summers and measured how much carbon
            each one stored, above the water and below it. Young stands lose carbon for about six years and gain it
            thereafter, so that the balance of a landscape depends on how quickly its reeds advance:
            $C = c_0 + c_1 a + c_2 a^2 + c_3 a^3 + c_4 a^4 + c_5 a^5 + c_6 a^6 + c_7 a^7 + c_8 a^8$.},
        }
        @misc{reeds-preprint, author = {Voss, Ida and Brandt, Otis and de Marn, Tilde}, year = 2023,
          title = {Reeds of the far north}, eprint = {2301.00001}, archiveprefix = {arXiv}}
        @inproceedings{drones, author = {Okafor, Nneka and Müller, Jörg}, editor = {Lindqvist, Maja},
          title = {Counting nests from the air}, booktitle = {Proceedings of the Invented Symposium on Field Robotics},
          year = 2024, pages = {7--14}, url = {https://example.org/nests}, code = {https://example.org/code},
          selected = {true}}
        @book{handbook, editor = {Voss, Ida and Sato, Ren}, translator = {Müller, Jörg}, title = {Handbuch der Moore},
          publisher = {Invented Press}, address = {Leeds}, edition = 2, year = 2021, language = {german}}
        @phdthesis{thesis, author = {Brandt, Otis}, title = {What peat remembers}, school = {Invented University},
          year = 2020}
        @article{arabic, author = {حداد, ليلى}, title = {القصب في الأهوار}, journal = {Mire Letters}, year = 2019,
          language = {arabic}}
        @article{coming, author = {Voss, Ida}, title = {A theory of mud}, journal = {Mire Letters}, year = {in press}}
        @misc{undated, title = {Notes_on_an_unbroken_word_that_is_far_too_long_for_the_screen_of_any_telephone}}
        @article{editorial1, author = {Sato, Ren}, title = {Editorial}, journal = {Mire Letters}, year = 2022,
          volume = 1, doi = {10.5555/editorial.1}}
        @article{editorial2, author = {Sato, Ren}, title = {Editorial}, journal = {Mire Letters}, year = 2022,
          volume = 2, doi = {10.5555/editorial.2}}
    """,
    "records/crowd.bib": f"@article{{crowd, author = {{{' and '.join(_CROWD)}}}, title = {{A census of every pond}},"
    " journal = {Annals of Standing Water}, year = 2023}",
    "records/data.xml": """
        <resource xmlns="http://datacite.org/schema/kernel-4">
          <identifier identifierType="DOI">10.5555/levels</identifier>
          <creators>
            <creator><creatorName>Voss, Ida</creatorName><affiliation>Invented University</affiliation></creator>
            <creator><creatorName>Sato, Ren</creatorName><affiliation>Pond Institute</affiliation></creator>
          </creators>
          <titles><title>Water levels of 41 reed beds</title></titles>
          <publisher>Invented Archive</publisher><publicationYear>2023</publicationYear>
          <dates><date dateType="Issued">2023-03-09</date></dates>
          <resourceType resourceTypeGeneral="Dataset"/>
          <rightsList>
            <rights rightsURI="https://creativecommons.org/licenses/by/4.0/">CC BY 4.0</rights>
            <rights rightsURI="info:eu-repo/semantics/openAccess">Open Access</rights>
          </rightsList>
          <fundingReferences><fundingReference><funderName>Invented Fund</funderName>
            <awardNumber>IF-77</awardNumber><awardTitle>Moving Marshes</awardTitle>
          </fundingReference></fundingReferences>
        </resource>
    """,
    "records/reeds.md": """
        ---
        doi: 10.5555/reeds
        pdf: reeds.pdf
        preview: reeds.svg
        data: https://example.org/data
        award: Best paper
        selected: true
        aliases: [/papers/reeds/]
        ---
        The field notes are **available** on request.
    """,
    "records/reeds.pdf": b"%PDF-1.4 invented",
    "records/reeds.svg": IMAGE,
    "records/people/ida.md": """
        ---
        name: Ida Voss
        orcid: 0000-0002-1825-0097
        role: Group leader
        photo: reeds.svg
        from: 2015
        links: [https://example.org/ida]
        ---
        Ida is invented. She studies how reed beds store carbon, and teaches field methods.
    """,
    "records/people/nneka.md": "---\nname: Nneka Okafor\nrole: Postdoctoral researcher\n---\n",
    "records/people/otis.md": "---\nname: Otis Brandt\nrole: Doctoral student\nfrom: 2016\nuntil: 2024\n---\n",
    "records/pages/index.md": "We publish our papers, data and code here. Read more [about us](about.md).\n",
    "records/pages/about.md": "---\ntitle: About\n---\nIt is all invented.\n\n## Visiting\n\n- By boat\n- On foot\n",
}


def built(folder, files, **overrides):
    """Write the files, build them in this process, and give the site's folder and the problems."""
    write(folder, files)
    with contextlib.chdir(folder):
        outcome = build.build(config.load(**overrides), build.Options(jobs=1))
    return Path(folder, "site"), outcome.problems


def site_of(folder, files, **overrides):
    """The folder of a site that builds without a problem."""
    site, problems = built(folder, files, **overrides)
    assert problems == ()
    return site


def find(site, pattern):
    """The address of the first file that fits a pattern."""
    return min(site.glob(pattern)).relative_to(site).as_posix()


def document(site, pattern):
    return lxml.html.fromstring((site / find(site, pattern)).read_text(encoding="utf-8"))


def texts(element, path):
    """The single-spaced text of each match of an XPath."""
    return [
        " ".join((match if isinstance(match, str) else match.text_content()).split()) for match in element.xpath(path)
    ]


def titles(element):
    return texts(element, ".//a[@class='title']")


def checked(folder, files):
    """Write the files, and give what `bibsite check` finds."""
    write(folder, files)
    return check.check(config.load(folder), lambda *progress: None)
