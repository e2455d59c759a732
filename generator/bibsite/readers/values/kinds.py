"""The words that catalogues, databases and people use for kinds of publication, as CSL types and genres."""

import re
from functools import lru_cache
from typing import NamedTuple

from bibsite import identifiers, model
from bibsite.readers.values.terms import term
from bibsite.text import markup
from bibsite.text.fold import words


class Kind(NamedTuple):
    type: str
    genre: str = ""


UNKNOWN = Kind("", "")

CSL_TYPES = model.CSL_TYPES
IN_PERIODICALS = ("article-journal", "article-magazine", "article-newspaper")
HELD = (*IN_PERIODICALS, "chapter", "paper-conference")  # by a journal or a book
PERIODICAL = (*IN_PERIODICALS, "periodical", "review", "review-book")  # a volume or number is a journal's
BOOKLIKE = ("book", "chapter", "paper-conference", "entry-encyclopedia")  # a volume or number may be a series'
MONOGRAPHS = ("book", "report", "thesis")  # nothing holds them but a series, and their pages are a count
PAPERS = (*HELD, *MONOGRAPHS, "article")
PRESENTED = ("paper-conference", "speech")  # at a meeting
FROM_INSTITUTIONS = ("report", "thesis")  # the university or institute is their publisher
NUMBERED = ("report", "patent", "standard")  # their number is their own, and no issue
HOSTED = ("article", "webpage", "post", "post-weblog")  # by a site or a preprint server
VAGUE = ("", "document", "manuscript", "webpage")  # any other word for the kind says more
_LOOSE_TYPES = (*VAGUE, "article-journal", *PRESENTED)  # a reference manager's "type of work" may overrule them
DEPOSITS = ("dataset", "software")  # their files are not their text
VERSIONED = (*DEPOSITS, "article", "post-weblog", "webpage")  # their edition is a version

# Each tier is more specific than those after it: a record that says "Conference object" and "Poster" is a poster.
# Names are compared without case, accents, spaces or punctuation. The likes of "c_6501" are COAR's codes.
_TIERS: tuple[dict[Kind, str], ...] = (
    {
        Kind("speech", "Poster"): "poster, conference poster, conference poster not in proceedings, c_6670, c_18co",
        Kind("thesis", "PhD thesis"): """phd thesis, phd, phd dissertation, doctoral thesis, doctoral dissertation,
            doctoral, doktorarbeit, these de doctorat, tesis doctoral, proefschrift, c_db06""",
        Kind("thesis", "Master's thesis"): """master's thesis, master thesis, master's, msc thesis, ma thesis,
            masters thesis, masters, msc, m.s. thesis, mphil, masterarbeit, magisterarbeit, c_bdcc""",
        Kind("thesis", "Bachelor's thesis"): """bachelor's thesis, bachelor thesis, bsc thesis, ba thesis,
            undergraduate thesis, bachelorarbeit, c_7a1f""",
        Kind("thesis", "Diploma thesis"): "diploma thesis, diplomarbeit",
        Kind("thesis", "Habilitation thesis"): "habilitation, habilitation thesis, habilitationsschrift",
        Kind("speech", "Invited talk"): "invited talk, eingeladener vortrag",
        Kind("speech", "Keynote"): "keynote, plenary talk",
        Kind("article-journal", "Erratum"): "erratum, published erratum, corrigendum, correction, c_7acd",
        Kind("article-journal", "Retraction"): "retraction, retraction notice, retraction of publication",
    },
    {
        Kind("thesis"): """thesis, theses, dissertation, dissertation thesis, student thesis, hochschulschrift,
            abschlussarbeit, these, tesis, c_46ec""",
        Kind("article"): "preprint, posted content, eprint, submitted manuscript, c_816b",
        Kind("paper-conference"): """paper-conference, conference paper, proceedings paper, proceedings article,
            inproceedings, conference article, conference contribution, conference publication, workshop paper,
            contribution to conference proceedings, contribution to a conference proceedings, paper in proceedings,
            conference paper not in proceedings, conference proceedings article, ieee conferences, proceeding,
            konferenzbeitrag, tagungsbeitrag, konferenzpaper, konferenzveroffentlichung, c_5794, c_18cp""",
        Kind("paper-conference", "Abstract"): "conference abstract, meeting abstract",
        Kind("speech", "Talk"): "talk, oral presentation, vortrag",
        Kind("speech", "Presentation"): "presentation, conference presentation, slides, prasentation, r60j-j5bd",
        Kind("speech", "Lecture"): "lecture, vorlesung, c_8544",
        Kind("review-book"): "review-book, book review, rezension, buchbesprechung, c_ba08",
        Kind("article-journal", "Editorial"): "editorial, editorial material, c_b239",
        Kind("report", "Working paper"): "working paper, discussion paper, arbeitspapier, c_8042",
        Kind("report", "Technical report"): "technical report, techreport, technischer bericht, c_18gh",
        Kind("report", "Technical note"): "technical note",
        Kind("report", "Software documentation"): "software documentation",
        Kind("report", "Project deliverable"): "deliverable, project deliverable, c_18op",
        Kind("report", "Data management plan"): "data management plan, output management plan, c_ab20",
        Kind("software", "Notebook"): "computational notebook",
        Kind("article-newspaper"): """article-newspaper, newspaper article, newspaper, contribution to newspaper,
            zeitungsartikel, c_998f""",
        Kind("article-magazine"): """article-magazine, magazine article, magazine, contribution to periodical,
            ieee magazines, c_2cd9""",
        Kind("entry-encyclopedia"): """entry-encyclopedia, encyclopedia entry, encyclopedia article, reference entry,
            reference work entry, lexikonartikel""",
        Kind("entry-dictionary"): "entry-dictionary, dictionary entry",
        Kind("post-weblog"): "post-weblog, blog post, blog, blog posting, weblog, blogbeitrag, c_6947",
        Kind("patent"): "patent, patent application, granted patent, c_15cd",
        Kind("standard"): "standard, standards, technical standard, norm",
    },
    {
        Kind("chapter"): """chapter, book chapter, book section, book part, part of book, incollection, inbook,
            contribution to a book, buchkapitel, kapitel, buchbeitrag, sammelbandbeitrag, beitrag in sammelband,
            beitrag im sammelband, teil eines buches, chapitre, capitulo de libro, ebook chapters, c_3248""",
        Kind("article-journal"): """article-journal, journal article, journal paper, research article, review article,
            original article, data paper, software paper, scholarly article, contribution to journal, ieee journals,
            ieee early access articles, journal articles, electronic article,
            zeitschriftenartikel, zeitschriftenaufsatz, zeitschriftenbeitrag, wissenschaftlicher artikel, c_6501,
            c_2df8fbb1, c_dcae04bc, c_beb9, c_7bab""",
        Kind("paper-conference"): """conference, conference object, conference item, conference output,
            conference or workshop item, contribution to conference, konferenz, c_c94f""",
        Kind("report"): """report, research report, internal report, policy report, white paper, bericht,
            forschungsbericht, rapport, reports, government document, c_93fc, c_18ws, c_18ww, c_186u""",
        Kind("dataset"): "dataset, research data, database, datensatz, forschungsdaten, c_ddb1",
        Kind("software"): """software, computer program, source code, research software, software source code,
            c_5ce6, c_c950, qh80-2r4e""",
        Kind("manuscript"): "manuscript, unpublished, unpublished work, manuskript, c_0040",
        Kind("motion_picture"): """motion_picture, video, film, moving image, video recording, audiovisual, c_12ce,
            c_8a7e""",
        Kind("song"): "song, sound, audio, audio recording, sound recording, c_18cc",
        Kind("broadcast"): "broadcast, radio broadcast, tv broadcast, podcast",
        Kind("map"): "map, cartographic material, karte, c_12cd, c_12cc",
        Kind("musical_score"): "musical_score, musical notation, musical composition, c_18cw, c_18cd",
        Kind("interview"): "interview",
        Kind("performance"): "performance, artistic performance",
        Kind("legal_case"): "legal_case, court case",
        Kind("legislation"): "legislation, statute",
        Kind("bill"): "bill",
        Kind("hearing"): "hearing",
        Kind("regulation"): "regulation",
        Kind("treaty"): "treaty",
        Kind("pamphlet"): "pamphlet, booklet, brochure",
        Kind("personal_communication"): "personal_communication",
        Kind("review", "Peer review"): "peer review, h9bq-739p",
    },
    {
        Kind("article-journal"): "article, artikel, aufsatz, articulo",
        Kind("book"): """book, monograph, edited book, edited volume, reference book, textbook, ebook, buch,
            books, monographie, monografie, sammelband, herausgeberschaft, livre, libro, c_2f33""",
        Kind("book", "Proceedings"): "proceedings, conference proceedings, tagungsband, konferenzband, c_f744",
        Kind("speech"): "speech",
        Kind("graphic"): "graphic, image, still image, photo, photograph, artwork, drawing, c_c513, c_ecc8",
        Kind("figure"): "figure, diagram, plot",
        Kind("webpage"): "webpage, website, online resource, interactive resource, webseite, c_7ad9, c_e9a0",
        Kind("entry"): "entry",
    },
    {
        Kind("article-journal"): """journal, zeitschrift, review, letter, short survey, case report, case reports,
            c_efa0, c_545b""",
        Kind("periodical"): "periodical, journal issue, special issue, c_0640, c_2659",
        Kind("dataset"): "data",
        Kind("collection"): "collection",
        Kind("event"): "event",
        Kind("report", "Manual"): "manual",
        Kind("post"): "post, forum post",
        Kind("document"): "document, other, misc, miscellaneous, generic, sonstiges, c_1843",
    },
)
# These count only as a whole label, and only where nothing says that the work is no article.
_ARTICLE_GENRES = {
    "review": "Review",
    "reviewarticle": "Review",
    "systematicreview": "Review",
    "cdcae04bc": "Review",
    "shortsurvey": "Short survey",
    "letter": "Letter",
    "lettertotheeditor": "Letter",
    "c545b": "Letter",
    "note": "Note",
}
# By DataCite's `resourceTypeGeneral`. "Text" and "Other" say nothing.
_RESOURCE_TYPES = {
    "audiovisual": Kind("motion_picture"),
    "award": Kind("document", "Award"),
    "book": Kind("book"),
    "bookchapter": Kind("chapter"),
    "collection": Kind("collection"),
    "computationalnotebook": Kind("software", "Computational notebook"),
    "conferencepaper": Kind("paper-conference"),
    "conferenceproceeding": Kind("book", "Proceedings"),
    "datapaper": Kind("article-journal", "Data paper"),
    "dataset": Kind("dataset"),
    "dissertation": Kind("thesis"),
    "event": Kind("event"),
    "film": Kind("motion_picture"),
    "image": Kind("graphic"),
    "instrument": Kind("document", "Instrument"),
    "interactiveresource": Kind("webpage"),
    "journal": Kind("periodical"),
    "journalarticle": Kind("article-journal"),
    "model": Kind("document", "Model"),
    "outputmanagementplan": Kind("report", "Data management plan"),
    "peerreview": Kind("review", "Peer review"),
    "physicalobject": Kind("document", "Physical object"),
    "poster": Kind("speech", "Poster"),
    "preprint": Kind("article"),
    "presentation": Kind("speech", "Presentation"),
    "project": Kind("document", "Project"),
    "report": Kind("report"),
    "service": Kind("document", "Service"),
    "software": Kind("software"),
    "sound": Kind("song"),
    "standard": Kind("standard"),
    "studyregistration": Kind("document", "Study registration"),
    "workflow": Kind("software", "Workflow"),
}
_IN_JOURNALS = ("Review", "Letter", "Note", "Short survey", "Data paper", "News item")
# Crossref's types that the tiers lack, or that mean something else there.
CROSSREF_TYPES = {
    "book-series": Kind("book"),
    "book-set": Kind("book"),
    "book-track": Kind("chapter"),
    "component": Kind("document"),
    "grant": Kind("document", "Grant"),
    "journal": Kind("periodical"),
    "journal-volume": Kind("periodical"),
    "report-component": Kind("report"),
}
_NAMED = {
    "".join(words(name)): (tier, kind)
    for tier, kinds in enumerate(_TIERS)
    for kind, written in kinds.items()
    for name in written.split(",")
}
_NOT_NAMED = (len(_TIERS), UNKNOWN)
_LONGEST_NAME = 5  # words
_VOCABULARY = re.compile(r"(?:https?:|info:)\S*[/#]|doc-type:")


@lru_cache(maxsize=1024)
def of(*written: str) -> Kind:
    """The most specific kind that any of these name, the first among equals, or `UNKNOWN`."""
    kind = min((_ranked(text[:200]) for text in written), key=lambda found: found[0], default=_NOT_NAMED)[1]
    if kind in (UNKNOWN, Kind("article-journal")) and (genre := next(filter(None, map(_article_genre, written)), "")):
        return Kind("article-journal", genre)
    return kind


def of_resource_type(general: str, specific: str = "") -> Kind:
    """From DataCite's `resourceTypeGeneral`, and from the free text beside it where that says more."""
    broad, narrow = _RESOURCE_TYPES.get(term(general)), of(specific)
    # Before kernel 4.4 there was no general type for a poster or a talk, so depositors chose the nearest.
    talk = narrow.type == "speech" and term(general) in ("audiovisual", "conferencepaper", "event", "image")
    if not broad or talk or (narrow.type == broad.type and narrow.genre):
        return narrow
    return broad


def with_genre(kind: Kind, *written: str) -> Kind:
    """A journal's article with the genre that an index gives it, as in "Review; Early Access"."""
    if kind.type != "article-journal" or kind.genre:
        return kind
    labels = (label.strip().capitalize() for text in written for label in text.split(";"))
    return Kind(kind.type, next((label for label in labels if label in _IN_JOURNALS), ""))


def of_reference_type(written: str) -> Kind:
    """To reference managers, "Conference Proceedings" is one paper in them."""
    kind = of(written)
    return Kind("paper-conference") if kind.genre == "Proceedings" else kind


def refined(kind: Kind, type_of_work: str) -> Kind:
    """The kind that a record's type gives, made more exact by its free-text "type of work"."""
    if not type_of_work or identifiers.recognise(type_of_work):
        return kind
    named = of(type_of_work)
    if named.type and kind.type in _LOOSE_TYPES and (named.type != "article-journal" or kind.type in ("", "document")):
        kind = named if named.type != kind.type else Kind(kind.type, named.genre or kind.genre)
    elif named.type == kind.type and named.genre:
        return named
    redundant = type_of_work.lower() == "report" if kind.type == "report" else _names_only(type_of_work, kind)
    if kind.genre or kind.type == "article-journal" or redundant:
        return with_genre(kind, type_of_work)
    return Kind(kind.type, markup.plain(type_of_work))


def _names_only(written: str, kind: Kind) -> bool:
    """Whether this is just one of the words for that kind, and so adds nothing as a genre."""
    return _NAMED.get("".join(words(written[:200])), _NOT_NAMED)[1].type == kind.type


def _article_genre(written: str) -> str:
    labels = (term(label) for label in re.split("[;,]", _VOCABULARY.sub("", written[:200])))
    return next((_ARTICLE_GENRES[label] for label in labels if label in _ARTICLE_GENRES), "")


@lru_cache(maxsize=1024)
def _ranked(written: str) -> tuple[int, Kind]:
    """Reads labels such as "Article; Proceedings Paper" and "Thesis (PhD)" too. The longest name at a word counts."""
    remaining = words(_VOCABULARY.sub("", written))
    if whole := _NAMED.get("".join(remaining)):
        return whole
    found = [_NOT_NAMED]
    while remaining:
        lengths = range(min(len(remaining), _LONGEST_NAME), 0, -1)
        length = next((n for n in lengths if "".join(remaining[:n]) in _NAMED), 1)
        found.append(_NAMED.get("".join(remaining[:length]), _NOT_NAMED))
        remaining = remaining[length:]
    return min(found, key=lambda ranked: ranked[0])
