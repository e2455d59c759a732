"""Who made a work, who helped, and who paid for it."""

import re
from collections.abc import Iterator

from bibsite import limits
from bibsite.model import Grant
from bibsite.names import Credit
from bibsite.readers import values
from bibsite.readers.values import roles
from bibsite.scanners.tree import Node

_INVERTED_NAME = re.compile(r"(?:[a-z]+ )*[^\s,]+, [^,]{1,40}")  # "van Marn, Tilde"


def people(node: Node, host: Node) -> roles.Credits:
    credited = [("author", creator) for creator in node["creators"]] + list(_helpers(node))
    credited += (helper for helper in _helpers(host) if helper[0] == "editor")
    limits.check_authors(len(credited) // 2)
    return roles.sort((credit, [role]) for role, person in credited for credit in _named(person, role))


def grants(node: Node) -> tuple[Grant, ...]:
    funders = (_funder(helper) for role, helper in _helpers(node) if role == "funder")
    return (*map(_grant, node["fundingReferences"]), *funders)


def _helpers(node: Node) -> Iterator[tuple[str, Node]]:
    return ((roles.of_term(helper["contributorType"].text), helper) for helper in node["contributors"])


def _named(node: Node, role: str) -> tuple[Credit, ...]:
    name = node.first("name", "creatorName", "contributorName").text or node.text
    ids = [
        (values.term(found["nameIdentifierScheme"].text), found["nameIdentifier"].text or found.text)
        for found in node["nameIdentifiers"]
    ]
    orcid = next((value for scheme, value in ids if scheme == "orcid" or "orcid.org" in value), "")
    affiliations = node.first("affiliation", "affiliations").texts
    # Dataverse guesses the type from the name, and takes many people for organisations.
    is_person = (orcid or affiliations or role == "contact person") and _INVERTED_NAME.fullmatch(name[:200])
    return values.described(
        values.deposited_name(
            name, "" if is_person else node["nameType"].text, node["familyName"].text, node["givenName"].text
        ),
        orcid=orcid,
        ids=[f"gnd:{value.rpartition('/')[2]}" for scheme, value in ids if scheme == "gnd" and value],
        affiliations=list(map(values.available, affiliations)),
    )


def _grant(node: Node) -> Grant:
    number, uri = values.available(node["awardNumber"].text), node.first("awardUri", "awardURI").text
    return Grant(node["awardTitle"].plain, values.available(node["funderName"].plain), number, uri)


def _funder(node: Node) -> Grant:
    """Before kernel 4 a funder was a contributor, whose identifier might name the grant."""
    grant = next(
        filter(None, (values.eu_grant(found["nameIdentifier"].text) for found in node["nameIdentifiers"])), Grant()
    )
    return Grant(grant.name, node["name"].plain or grant.funder, grant.number)
