"""Whatever a build published is still there after the records or settings change."""

import pytest

import lab
from lab import document
from support import files_of

BY_KEYWORD = '[[groups]]\nname = "Topics"\nfrom = "keywords"\n'


def entry(key, **fields):
    fields = {"author": "Voss, Ida", "title": f"A survey of {key} in northern ponds", "year": 2020} | fields
    return f"@article{{{key}, {', '.join(f'{name} = {{{value}}}' for name, value in fields.items())}}}\n"


def funded(key, name, number="", funder="Moss Trust"):
    return f"""<resource xmlns="http://datacite.org/schema/kernel-4">
        <identifier identifierType="DOI">10.5555/{key}</identifier><titles><title>On {key}</title></titles>
        <creators><creator><creatorName>Voss, Ida</creatorName></creator></creators>
        <publicationYear>2020</publicationYear><fundingReferences><fundingReference>
        <funderName>{funder}</funderName><awardNumber>{number}</awardNumber><awardTitle>{name}</awardTitle>
        </fundingReference></fundingReferences></resource>"""


def records(**texts):
    return {f"records/{name}.{'xml' if text[0] == '<' else 'bib'}": text for name, text in texts.items()}


def settings(text):
    return {"bibsite.toml": text}


def profile(front):
    return {"records/people/ida.md": f"---\n{front}\n---\n"}


def after(folder, *changes):
    """The site after each change in turn. None may cost it an address."""
    published = set()
    for change in changes:
        site, _ = lab.built(folder, change, base_url=lab.BASE_URL)
        now = {str(name) for name in files_of(site) if not str(name).startswith(("search", "."))}
        assert published - now == set()
        published = now
    return site


def targets(site, address):
    links = document(site, address).xpath("//a[@class='title']/@href") or document(site, address).xpath("//a/@href")
    return sorted(link.removeprefix("../") for link in links)


def assert_same_offer(site, former, current):
    for pattern in "downloads/{}.bib", "embed/{}.js":
        assert (site / pattern.format(former)).read_bytes() == (site / pattern.format(current)).read_bytes()
    old, new = ((site / f"feeds/{name}.xml").read_text(encoding="utf-8") for name in (former, current))
    assert "<entry>" in old and old == new.replace(f"feeds/{current}.xml", f"feeds/{former}.xml")


REEDS = records(a=funded("a", "Reeds", "11"))
NAMESAKES = records(a=funded("a", "Reeds", "11"), b=funded("b", "Reeds", "22"))
PAIR = records(a=entry("reeds", doi="10.5555/a", journal="J. Pond Res.", keywords="mud"))
PAIR |= records(b=entry("sedges", doi="10.5555/b", journal="J. Pond Res.", keywords="mud"))
FULL = {"journal": "Journal of Pond Research"}


def test_a_grants_commonest_spelling_changes(tmp_path):
    site = after(tmp_path, REEDS, records(b=funded("b", "Reed beds", "11"), c=funded("c", "Reed beds", "11")))
    assert_same_offer(site, "groups/grants-reeds", "groups/grants-reed-beds")


def test_a_grant_is_renamed_twice(tmp_path):
    once = '[rename.grants]\nReeds = "Marsh"\n'
    site = after(tmp_path, REEDS, settings(once), settings(once + 'Marsh = "Fen"'))
    assert_same_offer(site, "groups/grants-reeds", "groups/grants-fen")
    assert_same_offer(site, "groups/grants-marsh", "groups/grants-fen")


def test_a_members_name_changes(tmp_path):
    site = after(tmp_path, PAIR | profile("name: Ida Voss"), profile("name: Ida Marn\nnames: [Ida Voss]"))
    assert_same_offer(site, "authors/ida-voss", "authors/ida-marn")


def test_a_slug_that_namesakes_share_offers_the_works_of_both(tmp_path):
    site = after(tmp_path, REEDS, NAMESAKES)
    assert (site / "downloads/groups/grants-reeds.bib").read_text(encoding="utf-8").count("10.5555/") >= 2
    assert (site / "feeds/groups/grants-reeds.xml").read_text(encoding="utf-8").count("<entry>") == 2


@pytest.mark.parametrize("lines", ['11 = "Marsh"', '11 = "Marsh"\n22 = "Marsh"', '11 = "22"'])
def test_namesakes_keep_their_tags_when_renamed(tmp_path, lines):
    after(tmp_path, NAMESAKES, settings(f"[rename.grants]\n{lines}"))


def test_a_keyword_is_renamed(tmp_path):
    site = after(tmp_path, PAIR | settings(BY_KEYWORD), settings('rename.keywords.mud = "Soil > Silt"\n' + BY_KEYWORD))
    assert targets(site, "keywords/mud.html") == [lab.find(site, "keywords/soil*")]
    assert_same_offer(site, "groups/topics-mud", "groups/topics-soil-silt")


def test_a_duplicate_adds_its_project(tmp_path):
    first = records(a=entry("reeds", doi="10.5555/a", project="Mud"))
    second = records(b=entry("reeds", doi="10.5555/a", project="Silt", **FULL))
    site = after(tmp_path, first | settings('[[groups]]\nname = "Projects"\nfield = "project"'), second)
    mud, silt = ((site / f"downloads/groups/projects-{name}.bib").read_bytes() for name in ("mud", "silt"))
    assert mud == silt and mud.count(b"@") == 1


def test_what_is_hidden_leaves_no_address(tmp_path):
    hiding = settings('rename.keywords.mud = false\nrename.venues."J. Pond Res." = false')
    site, _ = lab.built(tmp_path, PAIR | hiding)
    assert [*site.glob("keywords/*"), *site.glob("venues/*")] == []


def test_a_venue_is_renamed(tmp_path):
    site = after(tmp_path, PAIR, settings('rename.venues."J. Pond Res." = "Ponds"'))
    assert targets(site, lab.find(site, "venues/j-pond-res*")) == ["venues/ponds.html"]


def test_duplicates_bring_a_journals_full_name_one_by_one(tmp_path):
    site = after(tmp_path, PAIR, records(c=entry("reeds", doi="10.5555/a", **FULL)))
    former = lab.find(site, "venues/j-pond-res*")
    assert [target.partition("/")[0] for target in targets(site, former)] == ["publications"] * 2
    site = after(tmp_path, records(d=entry("sedges", doi="10.5555/b", **FULL)))
    assert targets(site, former) == ["venues/journal-of-pond-research.html"]


@pytest.mark.parametrize("correction", ["same_as: [sedges]", "date: 2021\ntype: book\nvenue: Lakes"])
def test_a_correction_leaves_a_list_with_one_work(tmp_path, correction):
    after(tmp_path, PAIR, {"records/fix.md": f"---\nkey: reeds\n{correction}\n---\n"})


def test_a_value_that_never_had_a_list_gets_no_address(tmp_path):
    site = after(tmp_path, records(a=PAIR["records/a.bib"], c=entry("reeds", doi="10.5555/a", **FULL)))
    assert [*site.glob("keywords/*"), *site.glob("venues/*")] == []


@pytest.mark.parametrize(
    ("first", "second", "target"),
    [
        ("Brand, Otis", "Brandt, Otis and Quill, Sam", "authors/otis-brandt.html"),
        ("Brand, Otis", "Quill, Sam and Brandt, Otis", "authors/otis-brandt.html"),
        ("Brand, Otis", "Quill, Sam and Sato, Ren", "publications/voss-2020-reeds.html"),
        (
            "Brand, Otis and Brandt, Otis",
            "Brandt, Otis and Quill, Sam and Sato, Ren",
            "publications/voss-2020-reeds.html",
        ),
    ],
)
def test_a_longer_list_overrules_a_name(tmp_path, first, second, target):
    one, other = (entry("a", title="Reeds", doi="10.5555/a", author=f"Voss, Ida and {n}") for n in (first, second))
    assert targets(after(tmp_path, records(a=one), records(b=other)), "authors/otis-brand.html") == [target]
