"""What two titled records have in common, in the terms that the rules of `evidence` use."""

from bibsite.merge import points, titles
from bibsite.merge.titles import Likeness, Title
from bibsite.merge.traits import Traits

_ARTICLE_NUMBERS = 10_000  # from here on, a lone page is the number of one article


class Comparison:
    """Agreeing and differing are not opposites: records that do not say do neither."""

    def __init__(self, one: Traits, other: Traits, title: Title, other_title: Title) -> None:
        self.one, self.other = one, other
        self.titles = title, other_title
        self.likeness = titles.compare(title, other_title)
        self.same_title = self.likeness == Likeness.SAME
        self.generic_title = self.same_title and title.generic
        self.long_title = self.same_title and title.telling
        self.shortened = self.likeness == Likeness.SHORTENED
        authors = points.authors(one, other)
        self.same_authors, self.other_authors = authors is True, authors is False
        self.both_signed = bool(one.people and other.people)
        self.other_pages = points.pages(one, other) is False
        self.same_place = points.same_place(one, other)

    @property
    def same_year(self) -> bool:
        return points.years(self.one, self.other) is True

    @property
    def same_venue(self) -> bool:
        return points.venue(self.one, self.other) is True

    @property
    def same_issue(self) -> bool:
        return bool(points.volumes(self.one, self.other) and points.issues(self.one, self.other))

    @property
    def other_issue(self) -> bool:
        return False in (points.volumes(self.one, self.other), points.issues(self.one, self.other))

    @property
    def same_range(self) -> bool:
        return points.same_range(self.one, self.other)

    def same_later_range(self) -> bool:
        """Every article of some journals starts on page 1."""
        return bool(self.same_range and self.one.pages and self.one.pages[0] > 1)

    def agreements(self) -> int:
        """How many of authors, year, venue and first page agree."""
        return sum((self.same_authors, self.same_year, self.same_venue, self.same_place))

    def lacks_authors_or_year(self) -> bool:
        one, other = self.one, self.other
        return not (one.people or other.people) or not (one.record.year or other.record.year)

    def is_unsigned_column(self) -> bool:
        """Articles with no author, page or common issue. A column returns under one title."""
        one, other = self.one, self.other
        bare = not (one.people or other.people or one.pages or other.pages)
        return bare and one.form == other.form == "article" and not points.issues(one, other)

    def is_paper_and_journal_version(self) -> bool:
        one, other = self.one, self.other
        return self.other_pages and points.forms(one, other) is False and points.venue(one, other) is False

    def is_book_and_part(self) -> bool:
        return {self.one.form, self.other.form} in ({"book", "chapter"}, {"book", "paper"})

    def is_book_and_its_chapter(self) -> bool:
        return _holds(self.one, self.other) or _holds(self.other, self.one)

    def shares_lasting_identifier(self) -> bool:
        """A supplement's abstracts share a DOI, but a retitled preprint keeps its number."""
        shared = self.one.names & self.other.names
        return self.one.form == self.other.form and any(not name.startswith("doi:") for name in shared)

    def explains_other_title(self) -> bool:
        """The title of an unsure reference may be any part of it, such as its journal."""
        is_unsure = bool(self.one.record.as_typed or self.other.record.as_typed)
        return (is_unsure and self.same_year) or self.is_declared_translation()

    def is_declared_translation(self) -> bool:
        """The records name different languages, or one has a title in square brackets, as PubMed marks it."""
        first, second = self.one.record, self.other.record
        if first.language and second.language and first.language[:2] != second.language[:2]:
            return True
        if first.original_title.plain == second.title.plain or second.original_title.plain == first.title.plain:
            return True
        return first.title.plain.startswith("[") != second.title.plain.startswith("[")

    def appeared_elsewhere(self) -> bool:
        """A team's next paper often has a like title, so a small difference in place or time counts."""
        one, other = self.one, self.other
        if not (one.pages and other.pages):
            return points.years_apart(one, other) > 1 or points.volumes(one, other) is False
        # Two abstracts may share a page, so there a word in another's place counts too.
        first, second = (title.stems for title in self.titles)
        word_exchanged = bool(first - second and second - first)
        on_one_page = 1 < one.pages[0] < _ARTICLE_NUMBERS and max(one.pages[1], other.pages[1]) <= one.pages[0]
        return not points.pages(one, other) or (word_exchanged and on_one_page)

    def is_bare_web_page(self) -> bool:
        """A web page with only a paper's title and authors is as often its supplement, code or slides."""
        if self.same_place or self.same_venue:
            return False
        return _lives_elsewhere(self.one, self.other) or _lives_elsewhere(self.other, self.one)


def _lives_elsewhere(page: Traits, paper: Traits) -> bool:
    url = page.record.url
    if page.form or not url or page.names:
        return False
    known = (paper.record.url, *(link.url for link in paper.record.links))
    return _bare(url) not in map(_bare, known)


def _bare(url: str) -> str:
    return url.partition("//")[2].removeprefix("www.").rstrip("/")


def _holds(book: Traits, part: Traits) -> bool:
    """A chapter that carries its book's DOI may have the book's title too."""
    if book.form != "book" or part.form not in ("chapter", "paper") or not (book.title and part.record.container_title):
        return False
    named = titles.compare(book.title, titles.parse(part.record.container_title)) >= Likeness.SHORTENED
    return named and bool(part.pages or part.record.chapter) and not points.same_range(book, part)
