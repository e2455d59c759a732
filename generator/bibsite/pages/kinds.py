"""Every kind of page. Each has a row in `render/files.py`."""

from bibsite.pages.attachments import Attachment, Picture
from bibsite.pages.authors import Author
from bibsite.pages.base import Page
from bibsite.pages.catalogue import Block, Contents, Volume
from bibsite.pages.front import FrontPage
from bibsite.pages.groups import Groups
from bibsite.pages.lists import Directory, Embed, Listing
from bibsite.pages.members import People
from bibsite.pages.overview import Overview
from bibsite.pages.publications import Publication
from bibsite.pages.redirects import Choice, Redirect
from bibsite.pages.reuse import BibFile, Feed, Sitemap
from bibsite.pages.texts import NewsArchive, NewsPage, OwnPage


class NotFound(Page, frozen=True):
    """What a host shows in place of a missing page."""


class Assets(Page, frozen=True):
    """Stands for all of the theme's stylesheets, scripts and images. Its address is their folder."""

    def gives(self, address: str) -> bool:
        return address.startswith(self.address)


# The sitemap lists these, after the works.
Readable = FrontPage | Listing | Directory | Author | People | Groups | Overview | OwnPage | NewsPage | NewsArchive
_ForPrograms = Embed | Feed | BibFile | Sitemap | Volume | Block | Contents
AnyPage = Publication | Readable | Redirect | Choice | NotFound | Attachment | Picture | Assets | _ForPrograms
