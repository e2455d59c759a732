from hypothesis import given
from hypothesis import strategies as st

from bibsite.pages import paging
from bibsite.pages.paging import Heading, Pager


def paged(sections, size):
    return list(paging.pages("list.html", {Heading("", label): items for label, items in sections.items()}, size, str))


@given(st.lists(st.integers(1, 40), max_size=6), st.integers(2, 30))
def test_each_item_is_on_one_page_under_its_heading(lengths, size):
    sections = {str(2000 - year): [f"{year}-{n}" for n in range(length)] for year, length in enumerate(lengths)}
    pages = paged(sections, size)
    found = [(heading.label, item) for _, runs in pages for heading, items in runs for item in items]
    assert found == [(label, item) for label, items in sections.items() for item in items]
    assert all(sum(len(items) for _, items in runs) <= size for _, runs in pages)
    assert [(pager.number, pager.count) for pager, _ in pages] == [(n + 1, len(pages)) for n in range(len(pages))]
    for heading, number in pages[0][0].jumps:
        assert number == next(pager.number for pager, runs in pages if heading in dict(runs))


def test_a_new_item_changes_few_runs():
    items = [f"work-{n}" for n in range(5000)]
    before = set(paging.runs(items, 100, str))
    changed = [len(set(paging.runs([*items[:n], "new", *items[n:]], 100, str)) - before) for n in range(0, 5000, 100)]
    assert len(before) >= 50
    assert sum(changed) / len(changed) < 2


def test_a_page_ends_before_a_heading_if_one_is_near():
    pages = paged({"2024": list(map(str, range(80))), "2023": list(map(str, range(90)))}, 100)
    assert [[heading.label for heading, _ in runs] for _, runs in pages] == [["2024"], ["2023"]]


def test_many_years_are_thinned_to_decades():
    ((pager, _),) = paged({str(year): ["x"] for year in range(2024, 1979, -1)} | {"undated": ["x"]}, 100)
    assert [heading.label for heading, _ in pager.jumps][8:] == "2016 2015 2010 2000 1990 1980 undated".split()


def test_addresses_and_neighbours():
    pager = Pager("years/2023.html", 7, 20)
    assert (pager.address(1), pager.address(2)) == ("years/2023.html", "years/2023.2.html")
    assert pager.nearby == [1, 5, 6, 7, 8, 9, 20]
