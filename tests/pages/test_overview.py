from bibsite.dates import Date
from bibsite.model import Work
from bibsite.pages import overview
from bibsite.render import charts
from lab import document, site_of, texts


def works(*facts):
    return [Work(slug=str(n), key=str(n), type=kind, issued=Date(year)) for n, (kind, year) in enumerate(facts)]


def test_years_have_no_gaps_and_early_ones_are_gathered():
    page = overview.plan(works(("book", 2024), ("book", 2022), ("book", 1650), ("book", -400)), {}, True)
    assert [row.year for row in page.years] == list(range(1975, 2025))
    assert (page.years[0].counts, page.years[0].and_earlier) == ((2,), True)
    assert [row.counts for row in page.years[-3:]] == [(1,), (0,), (1,)]


def test_rare_types_are_counted_together():
    kinds = "book book map song patent thesis report dataset".split()
    page = overview.plan(works(*((kind, 2020) for kind in kinds)), {}, True)
    assert page.kinds == ("book", "thesis", "report", "dataset", "map", "document")
    assert page.years[0].counts == (2, 1, 1, 1, 1, 2)


def test_blocks_are_stacked_to_scale():
    chart = charts.stacked([overview.Year(2020, (), 0)], [(10, 0, 25)])
    assert chart.lines == [(0, 100), (10, 75), (20, 50), (30, 25), (40, 0)]
    assert [(block.series, block.y, block.height) for block in chart.columns[0].blocks] == [
        (0, 75, 25),
        (2, 12.5, 62.5),
    ]


def test_each_chart_has_its_figures_as_a_table(tmp_path):
    bibtex = """
        @article{a, title = {Alder}, journal = {Mire}, year = 2020}
        @article{b, title = {Birch}, journal = {Mire}, year = 2022}
        @book{c, title = {Cedar}, year = 2022}
    """
    page = document(site_of(tmp_path, {"records/works.bib": bibtex}), "overview.html")
    rows = [texts(row, "*") for row in page.xpath("//table//tr")]
    assert rows == [["Year", "Journal articles", "Books"], ["2022", "1", "1"], ["2020", "1", "0"]]
    assert texts(page, "//ol[@class='bars']/li") == ["Mire 2"]
