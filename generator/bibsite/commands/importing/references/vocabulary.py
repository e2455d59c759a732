"""The words by which the parts of a reference are told apart, in English, German, French and their neighbours."""

import re

# Python's patterns have no class for capitals.
CAPITALS = "".join(letter for letter in map(chr, (*range(0x530), *range(0x1E00, 0x1F00))) if letter.isupper())
CAPITAL = f"[{CAPITALS}]"
YEAR = r"(?:1[5-9]|20)\d\d"
MONTH = r"""(?i: jan(?:uary?|vier)? | feb(?:ruary?)? | févr?(?:ier)? | mar(?:ch|s)? | märz | apr(?:il)? | avril | ma[iy]
    | jun[ei]? | juin | jul[iy]? | juillet | aug(?:ust)? | août | sept?(?:emb(?:er|re))? | o[ck]t(?:ob(?:er|re))?
    | nov(?:emb(?:er|re))? | d[eé][cz](?:emb(?:er|re))? ) \b\.?"""
STATUS = r"""(?i: forthcoming | in[ -]press | to[ ]appear | accepted | submitted | (?:under|in)[ ]review | in[ ]revision
    | in[ ]prep(?:aration)? | im[ ]druck | im[ ]erscheinen | à[ ]paraître | sous[ ]presse
    | en[ ](?:prensa|revisión) | to[ ]be[ ]published ) \b"""
EDITED = r"(?i: [eé]ds? | editors? | hrsg | hrg | hgg? | dirs? | coords? | orgs? | comps? | a[ ]cura[ ]di ) \b\.?"
OPENING_QUOTES = "\"“„«‘'`‚»”"


def _any_of(words: str, flags: int = re.I) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w-])(?:{words})(?!\w)", flags | re.X)


MEETING = _any_of(
    r"""proc(?:eedings?|s)? | conf(?:erence|érence|erencia)? | symp(?:osium|os)? | workshops? | congress?o? | congrès
    | meeting | colloqu(?:ium|e) | \w*tagung | \w*konferenz | \w*kongress | actes | atti | convention
    | (?-i: NeurIPS | NIPS | ICML | ICLR | CVPRW? | [IE]CCV | AAAI | IJCAI | N?[AE]?ACL | EMNLP
    | CHI | KDD | SIG[A-Z]+ )"""
)
PERIODICAL = _any_of(
    r"""Journal | J\. | J(?=[ ][A-Z]) | Trans(?:actions)? | Rev(?:iews?|ue|ista)? | Rivista
    | Lett(?:ers)? | Annal(?:s|es|en)
    | Ann\. | Bull(?:etin)? | Acta | Archiv(?:es)? | Quarterly | Magazine | Zeitschrift | \w*[Jj]ahrbuch | Cahiers
    | Comm(?:un(?:ications)?)? | IEEE | ACM | SIAM | PL[Oo]S | BMC | PNAS | Frontiers | Phys | Chem | Biol | Int | Nat
    | Times | Newsletter | Gazette | CoRR""",
    flags=0,
)
JOURNAL_OF = re.compile(  # which looks like a name
    r"""J\.[ ] (?: Am | Anal | Appl | Biol | Chem | Clin | Comp(?:ut)? | Econ | Exp | Fluid | Geophys | Immunol | Mater
    | Math | Mech | Med | Mol | Neurosci | Opt | Org | Phys | Stat | Theor | Vac )""",
    re.X,
)
PUBLISHER = _any_of(
    r"""Press(?:es)? | Publish(?:ers?|ing) | Publ?\. | Publications | \w*[Vv]erlag | Books | [EÉé]ditions
    | Editor(?:a|ial|e) | Edi[cz]ion\w+ | Springer | Wiley | Elsevier | Routledge | Sage | SAGE | Blackwell
    | Macmillan | Palgrave | Kluwer
    | Addison | Prentice | McGraw | Morgan[ ]Kaufmann? | Erlbaum | Gruyter | Brill | Benjamins | Suhrkamp | Gallimard
    | Seuil | PUF | Penguin | Norton | Pearson | Birkhäuser | Harper\w* | Sons | Inc | Ltd | UP | OUP | CUP | CRC""",
    flags=0,
)
INSTITUTION = _any_of(
    r"""Univ(?:ersi\w+)? | Institut\w* | Dep(?:t|artment) | Laborator\w+ | College | School
    | \w*[Hh]ochschule | \w+universität | [EÉ]cole
    | Faculty | MIT | ETH | TU | CMU | INRIA | NASA""",
    flags=0,
)
THESIS = _any_of(
    r"""(?: (?: unpublished[ ] )? (?: ph\.?[ ]?d | d\.?phil | doctoral | master[’']?s? | m\.?[ ]?(?:sc?|a|phil|eng)
      | bachelor[’']?s? | b\.?(?:sc?|a) | diploma | honou?rs | habilitation ) \.?[ ] )? (?: thesis | diss(?:ertation)? )
    | thèse(?:[ ]de[ ]doctorat)? | (?:doktor|diplom|master|bachelor|magister)arbeit | habilitationsschrift | tesis"""
)
REPORT = _any_of(
    r"""(?:tech(?:nical|n)?|research|internal)\.?[ ]?(?:rep(?:or)?t?|memo\w*|note)
    | (?:working|discussion|white)[ ]paper
    | (?-i:Report|Rep\.|TR|Memo|RFC)(?=[ -](?:[Nn]o\b|[\w-]*\d)) | rapport | \w*bericht"""
)
PRESENTED = _any_of(
    r"""(?:(?:paper|poster|talk)(?:[ ]session)?[ ])?presented[ ](?:at|to|in) | (?:invited|contributed)[ ]talk | keynote
    | (?:poster|talk|presentation)[ ]at | poster(?=\)) | vortrag(?:[ ](?:auf|bei|an)[ ]de[mr])?"""
)
UNPUBLISHED = _any_of(r"arxiv | [bm]\w\wrxiv | chemrxiv | ssrn | preprint | unpublished | manuscript | mimeo")
PATENT = _any_of(r"patent")
CITY = _any_of(
    r"""New[ ]York | London | Paris | Berlin | Oxford | Cambridge | Boston | Chicago | Washington | Amsterdam | Leiden
    | München | Munich | Frankfurt | Stuttgart | Leipzig | Hamburg | Köln | Göttingen | Tübingen
    | Heidelberg | Wiesbaden
    | Darmstadt | Wien | Vienna | Zürich | Basel | Bern | Gen[eè]v[ae] | Bruxelles | Lyon | Rennes | Rom[ae] | Milano?
    | Torino | Madrid | Barcelona | Lisboa | México | Toronto | Montr[eé]al | Philadelphia | Princeton | Berkeley
    | San[ ]Francisco | Dordrecht | Edinburgh | Sydney | Tokyo | Moscow | Beijing""",
    flags=0,
)

# Words that a title has, and a person's name has not.
FUNCTION_WORDS = frozenset(
    """the of on in for with to from by at as is are into about towards toward using what why how when where which who
    a an and or not its their new les des du une un sur dans pour au aux das der die ein eine zur zum über im und für
    los las el il della""".split()
)
COMMON_WORD = _any_of(
    r"""\w{3,}(?: tions? | sions? | ments?(?<!clement)(?<!clements) | olog(?:y|ie) | graph(?:y|ie) | ics
      | it(?:y|ies|é) | ism | [iu]cal | onal | [ur]ral | ntal | ative | ctive | ness | ences? | [sz]ing | [^aeiou]ting
      | ships? | ungen | schaft | [hk]eit | ized )
    | analysis | algorithms? | artificial | computers? | control | culture | data | deep | design | digital | dynamic
    | energy | engineering | handbook | health | history | human | languages? | learning | linear | logic | machines?
    | methods? | models? | modern | networks? | neural | parallel | policy | programming | public | quantum | research
    | social | society | software | structures? | stud(?:y|ies) | systems? | theory | world | american | european"""
)
