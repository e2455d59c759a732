import pytest

from bibsite import identifiers

WRITTEN = {
    "case is folded": ("doi", "10.5555/REED-7", "doi:10.5555/reed-7"),
    "a resolver, escaped": ("doi", "https://dx.doi.org/10.5555%2Freed", "doi:10.5555/reed"),
    "a library's proxy": ("url", "https://doi-org.proxy.example.org/10.5555/reed", "doi:10.5555/reed"),
    "brackets of its own": ("doi", "10.5555/reed(7)", "doi:10.5555/reed(7)"),
    "a sentence's punctuation": ("doi", "(doi:10.5555/reed).", "doi:10.5555/reed"),
    "a prefix alone": ("doi", "10.5555/", None),
    "a placeholder": ("doi", "10.1145/XXXXXXX.XXXXXXX", None),
    "a DOI as a Handle": ("handle", "https://hdl.handle.net/10.5555/reed", "doi:10.5555/reed"),
    "a repository's Handle": ("url", "https://example.org/handle/2128/7?show=full", "handle:2128/7"),
    "DSpace's dummy prefix": ("handle", "123456789/7", None),
    "arXiv's DOI": ("doi", "10.48550/arXiv.2101.10000", "arxiv:2101.10000"),
    "an arXiv version": ("url", "https://arxiv.org/pdf/2101.10000v3.pdf", "arxiv:2101.10000"),
    "an old arXiv number": ("arxiv", "arXiv:math.GT/0309136", "arxiv:math/0309136"),
    "PubMed": ("url", "https://pubmed.ncbi.nlm.nih.gov/123/", "pmid:123"),
    "dblp": ("url", "https://dblp.org/rec/conf/pond/Voss20.bib", "dblp:conf/pond/Voss20"),
}


@pytest.mark.parametrize(("scheme", "written", "key"), WRITTEN.values(), ids=list(WRITTEN))
def test_spellings(scheme, written, key):
    found = identifiers.parse(scheme, written)
    assert (found and found.key) == key


def test_a_doi_cannot_steer_its_link():
    assert identifiers.parse("doi", "10.5555/../a#b?<c>").url == "https://doi.org/10.5555/..%2Fa%23b%3F%3Cc%3E"


def test_an_orcid_needs_its_check_digit():
    assert identifiers.orcid("https://orcid.org/0000-0002-1825-0097") == "0000-0002-1825-0097"
    assert identifiers.orcid("0000-0002-1825-0098") == identifiers.orcid("0000-0000-0000-0001") == ""


@pytest.mark.parametrize("written", ["javascript:alert(1)", "data:text/html,x", "file:///a", "//example.org", "a.pdf"])
def test_only_web_addresses_become_links(written):
    assert identifiers.web_address(written) == ""
