from bibsite.readers.base import Segment


def lend(segments: list[Segment]) -> list[Segment]:
    return segments
