"""Numbers, the order of types, class codes, and which units and grants are groups."""

import pytest

import lab
from bibsite.problems import Refusal
from lab import built, document, site_of, texts, titles


def test_a_numbered_list_counts_down_across_its_pages(tmp_path):
    settings = "[site]\nnumbered = true\npage_size = 6"
    site = site_of(tmp_path, {"records/a.bib": lab.routine(14), "bibsite.toml": settings})

    def numbers(*pages):
        runs = [run for page in pages for run in document(site, page).xpath("//ol[@reversed]")]
        return [int(run.get("start")) - n for run in runs for n in range(len(run))]

    later = sorted(page.name for page in site.glob("index.*.html"))
    assert later
    assert numbers("index.html", *later) == list(range(14, 0, -1))
    assert numbers("authors/ren-sato.html") == [4, 3, 2, 1]
    assert 'reversed start=\\"14\\"' in (site / "embed/all.js").read_text()


def test_the_owner_orders_the_types(tmp_path):
    works = """
        @book{a, title = {Alder}, year = 2020}
        @article{b, title = {Birch}, journal = {Fen}, year = 2020}
        @misc{c, title = {Cedar}, eprint = {2001.00001}, archiveprefix = {arXiv}, year = 2020}
        @phdthesis{d, title = {Dogwood}, year = 2020}
    """
    settings = '[site]\ngroup_by = "type"\ntype_order = ["preprint", "thesis", "article"]'
    site = site_of(tmp_path, {"records/a.bib": works, "bibsite.toml": settings})
    for page in "index.html", "years/2020.html":
        assert titles(document(site, page)) == ["Cedar", "Dogwood", "Birch", "Alder"]
    assert texts(document(site, "types.html"), "//main//li/a") == ["Preprints", "Theses", "Journal articles", "Books"]


CLASSED = """
    @book{a, title = {Alder}, class = {1.10.}, caption = {Stress}}
    @book{b, title = {Birch}, class = {1.2.; 2}, caption = {Vowels; Words}}
    @book{c, title = {Cedar}, class = {1.2.3 Long vowels}}
    @book{d, title = {Dogwood}, class = {Misc. notes}}
"""
CLASSES = '[[groups]]\nname = "Classes"\nfield = "class"\n'


def test_class_codes_nest_and_take_captions(tmp_path):
    flat = site_of(tmp_path / "flat", {"records/a.bib": CLASSED, "bibsite.toml": CLASSES})
    settings = CLASSES + 'codes = true\ncaption_field = "caption"\ncaptions = { "1" = "Sounds", "2." = "Lexis" }'
    site = site_of(tmp_path / "nested", {"records/a.bib": CLASSED, "bibsite.toml": settings})
    tree = document(site, "groups.html").xpath("//main//li")
    assert [(len(item.xpath("ancestor::li")), *texts(item, "p")) for item in tree] == [
        (0, "1 Sounds 3"),
        (1, "1.2 Vowels 2"),
        (2, "1.2.3 Long vowels 1"),
        (1, "1.10 Stress 1"),
        (0, "2 Lexis 1"),
        (0, "Misc. notes 1"),
    ]
    assert {page.name for page in flat.glob("groups/*")} < {page.name for page in site.glob("groups/*")}


def funded(*numbers):
    return "".join(
        f"PMID- {n}\nDP  - 2020\nTI  - Pond {n}\nGR  - R01 GM{number}/GM/NIGMS NIH HHS/United States\n\n"
        for n, number in enumerate(numbers, 1)
    )


@pytest.mark.parametrize(
    ("settings", "kept"),
    [
        ("", ["100001", "100002"]),
        ("automatic.grants = 2", ["100001"]),
        ("automatic.grants = false", []),
        ("automatic.units = false", ["100001", "100002"]),
        (
            'automatic.grants = false\n[[groups]]\nname = "G"\nfrom = "grants"\nlist = [{name = "R01 GM100002"}]',
            ["100002"],
        ),
    ],
)
def test_a_grant_with_too_few_works_is_no_group(tmp_path, settings, kept):
    site = site_of(tmp_path, {"records/a.nbib": funded(100001, 100001, 100002), "bibsite.toml": settings})
    assert sorted(page.stem[-6:] for page in site.glob("groups/*")) == kept
    assert "GM100002" in " ".join(texts(document(site, "publications/*pond-3*"), "//dd"))


def test_a_hundred_groups_of_one_work_are_a_doubt(tmp_path):
    def advice(count, settings=""):
        files = {"records/a.nbib": funded(*range(100001, 100001 + count)), "bibsite.toml": settings}
        return [problem.severity for problem in lab.checked(tmp_path, files) if problem.kind == "many-groups"]

    assert (advice(99), advice(100), advice(100, "automatic.grants = 1")) == ([], ["doubt"], [])


def test_a_unit_that_is_no_group_stays_on_the_page_with_the_programme(tmp_path):
    record = """
        000000001 1001_ $$0P:(DE-Juel1)1$$aVoss, Ida
        000000001 245__ $$aReeds
        000000001 260__ $$c2022
        000000001 9130_ $$aDE-HGF$$lOld waters$$vOld reeds
        000000001 9131_ $$aDE-HGF$$lWater, Land and Mud$$vReed Beds
        000000001 9131_ $$aDE-HGF$$lWater, Land and Mud$$vPeat
        000000001 9201_ $$0I:(DE-Juel1)PI$$kPI$$lPond Institute
    """
    site = site_of(tmp_path, {"records/a.txt": record, "bibsite.toml": "automatic.units = false"})
    page = document(site, "publications/*")
    details = {term.text: texts(term, "following-sibling::dd[1]")[0] for term in page.xpath("//dt")}
    assert (details["Programme"], details["Topic"]) == ("Water, Land and Mud", "Reed Beds; Peat")
    assert details["Units"] == "Pond Institute PI"
    assert not (site / "groups").exists()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (
            '[site]\ntitle = "Lab"',
            ":2: error: unknown setting `site.title`; `title` is a general setting, so move this",
        ),
        (
            '[[groups]]\nname = "A"\nfield = "a"\nlanguage = "de"',
            "`language` is a general setting, so move this line up",
        ),
        ('[site]\nbaseurl = "x"', "did you mean `base_url`? Then also move this line up"),
        ('accent = "#fff"', "did you mean `site.accent`? Move this line under [site]"),
        ('[site]\ntype_order = ["artcle"]', "`type_order` has no type 'artcle'"),
        ("automatic.grants = 0", "`grants` must be 1 or more"),
        (CLASSES + 'caption_field = "x"', "need codes = true"),
    ],
)
def test_a_wrong_setting_says_what_to_do(tmp_path, settings, message):
    with pytest.raises(Refusal) as refusal:
        built(tmp_path, {"bibsite.toml": settings})
    assert message in refusal.value.lines[0]
