import pytest

from bibsite.readers.values import kinds
from bibsite.readers.values.kinds import Kind


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (["journalArticle"], Kind("article-journal")),
        (["info:eu-repo/semantics/doctoralThesis"], Kind("thesis", "PhD thesis")),
        (["http://purl.org/coar/resource_type/c_6501"], Kind("article-journal")),
        (["Thesis (Ph.D.)"], Kind("thesis", "PhD thesis")),
        (["Article; Book Chapter"], Kind("chapter")),
        (["Book Review"], Kind("review-book")),
        (["Conference object", "Poster"], Kind("speech", "Poster")),
        (["Report", "Dataset"], Kind("report")),
        (["Outreach", ""], kinds.UNKNOWN),
        ([], kinds.UNKNOWN),
    ],
)
def test_the_most_specific_word_wins(written, expected):
    assert kinds.of(*written) == expected
