"""Finding the pages behind an address, without rendering."""

from collections import defaultdict
from typing import get_args

import pytest

import lab
from bibsite import build, config, pages, render
from bibsite.pages import authors, catalogue, parts
from bibsite.pages.base import Page
from bibsite.render import files
from support import write

NEAR_MISSES = ["", "index", "index.99.html", "publications/none.html", "downloads/bibliography.xml", "search/none.js"]


@pytest.fixture
def project(tmp_path, monkeypatch):
    write(tmp_path, lab.FILES)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(catalogue, "BLOCK_WORKS", 8)  # so that a download has several pieces
    settings = config.load(base_url=lab.BASE_URL)
    return build.collate(build.read(settings, build.Options(jobs=1), print), settings, print), settings


def test_each_file_is_found_with_just_the_pages_that_give_it(project):
    bibliography, settings = project
    files_of = render.renderer(pages.frame(*project), render.theme(settings))
    givers = defaultdict(list)
    plan = list(pages.plan(bibliography, settings, print))
    for page, given in zip(plan, files_of(plan), strict=True):
        for address, _ in given:
            givers[address].append(page)
    find = pages.finder(*project)
    assert {address: find(address) for address in givers} == givers
    assert len(givers["downloads/bibliography.bib"]) > 1
    assert [address for address in NEAR_MISSES if find(address)] == []


def test_a_page_has_the_same_files_alone_as_in_a_batch(project):
    files_of = render.renderer(pages.frame(*project), render.theme(project[1]))
    plan = list(pages.plan(*project, print))
    assert [files_of([page])[0] for page in plan] == files_of(plan)


def test_only_the_part_that_holds_the_address_is_planned(project, monkeypatch):
    monkeypatch.delattr(authors, "plan")
    find = pages.finder(*project)
    assert all(map(find, ["index.html", "assets/site.css", "search/index.js", project[0].works[0].address]))


def test_each_part_knows_how_its_addresses_start(project):
    common = parts.Common(*project)
    for part in parts.PARTS:
        assert [page.address for page in part.plan(common) if not page.address.startswith(part.starts)] == []


def test_each_kind_of_page_has_a_row_and_an_unknown_kind_is_an_error(project):
    class Novelty(Page, frozen=True):
        pass

    assert set(get_args(pages.AnyPage)) == set(files.KINDS)
    files_of = render.renderer(pages.frame(*project), render.theme(project[1]))
    with pytest.raises(TypeError, match="Novelty"):
        files_of([Novelty("new.html")])
