"""One source may describe a work twice, as ORCID does in fields and in BibTeX. That makes one record."""

from msgspec import structs

from bibsite.model import Record


def completed(record: Record, other: Record) -> Record:
    """The record, with what only the other one says."""
    missing = {field: value for field, value in structs.asdict(other).items() if not getattr(record, field)}
    schemes = {found.scheme for found in record.identifiers if found.value}
    missing["identifiers"] = (*record.identifiers, *(i for i in other.identifiers if i.scheme not in schemes))
    return structs.replace(record, **missing)
