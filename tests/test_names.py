import pytest
from hypothesis import given
from hypothesis import strategies as st

from bibsite import names
from bibsite.names import Credit, Name

PEOPLE = {
    "Voss, Ida": Name("Voss", "Ida"),
    "Voss,Ida.": Name("Voss", "Ida"),
    "Ida Voss": Name("Voss", "Ida"),
    "Ida~Voss": Name("Voss", "Ida"),
    "IDA VOSS": Name("Voss", "Ida"),
    "Ida VOSS": Name("Voss", "Ida"),
    "VOSS Ida": Name("Voss", "Ida"),
    "VOSS, IDA": Name("Voss", "Ida"),
    "Ann LEE": Name("Lee", "Ann"),
    "WEI MA": Name("Ma", "Wei"),
    "Wei LI": Name("Li", "Wei"),
    "LI Wei": Name("Li", "Wei"),
    "Xiaoming MA": Name("Ma", "Xiaoming"),
    "JUNCHANG LÜ": Name("Lü", "Junchang"),
    "WANG, LI": Name("Wang", "Li"),
    "WANG, XM": Name("Wang", "X. M."),
    "WANG Xiao Ming": Name("Wang", "Xiao Ming"),
    "KIM Min-jun": Name("Kim", "Min-jun"),
    "LE MARN Jean-Paul": Name("Le Marn", "Jean-Paul"),
    "ДУБОВ Иван": Name("Дубов", "Иван"),
    "Ida KL VOSS": Name("Voss", "Ida K. L."),
    "Wang LI": Name("Wang", "L. I."),
    "Lima MA": Name("Lima", "M. A."),
    "Kim SU": Name("Kim", "S. U."),
    "Voss PAM": Name("Voss", "P. A. M."),
    "PAM Voss": Name("Voss", "P. A. M."),
    "Voss Yu.A.": Name("Voss", "Yu. A."),
    "J. -P. Quill": Name("Quill", "J.-P."),
    "Quill, J. -P.": Name("Quill", "J.-P."),
    "Marn, Tilde 't": Name("Marn", "Tilde", "'t"),
    "Seán Ó Marn": Name("Ó Marn", "Seán"),
    "Otis Olmedo Filho": Name("Olmedo Filho", "Otis"),
    "Dr Ida Voss, MD, PhD": Name("Voss", "Ida"),
    "Voss, Prof. Ida": Name("Voss", "Ida"),
    "Voss, Dr Ida": Name("Voss", "Ida"),
    "Voss, MD": Name("Voss", "M. D."),
    "Voss, Ida, 1950-2020, author.": Name("Voss", "Ida"),
    "Voss, Ida [Hrsg.]": Name("Voss", "Ida"),
    "Ida Voss (née Quill)": Name("Voss", "Ida"),
    "Ida Voss on behalf of the REED Collaboration": Name("Voss", "Ida"),
    "J. Bureau": Name("Bureau", "J."),
    "Voss IK": Name("Voss", "I. K."),
    "VOSS IK": Name("Voss", "I. K."),
    "Voss MA": Name("Voss", "M. A."),
    "Voss JKLM": Name("Voss", "J. K. L. M."),
    "Voss I.K.": Name("Voss", "I. K."),
    "I.K.Voss": Name("Voss", "I. K."),
    "IK Voss": Name("Voss", "I. K."),
    "Voss, IV": Name("Voss", "I. V."),
    "Voss, Th.": Name("Voss", "Th."),
    "Quill J-P": Name("Quill", "J.-P."),
    "QUILL, JEAN-PAUL": Name("Quill", "Jean-Paul"),
    "O'REED, SEAN": Name("O'Reed", "Sean"),
    "MCSEDGE, ANN": Name("McSedge", "Ann"),
    "Tilde de Marn": Name("Marn", "Tilde", "de"),
    "de Marn, Tilde": Name("Marn", "Tilde", "de"),
    "Marn, Tilde van der": Name("Marn", "Tilde", "van der"),
    "van der Marn TK": Name("Marn", "T. K.", "van der"),
    "Tilde De Marn": Name("De Marn", "Tilde"),
    "Le Song": Name("Song", "Le"),
    "Rosa Olmedo y Varela": Name("Olmedo y Varela", "Rosa"),
    "Ida St. Clair": Name("St. Clair", "Ida"),
    "ida voss": Name("voss", "ida"),
    "Otis Brandt, Jr.": Name("Brandt", "Otis", suffix="Jr."),
    "Brandt, Jr., Otis": Name("Brandt", "Otis", suffix="Jr."),
    "Brandt Jr., Otis": Name("Brandt", "Otis", suffix="Jr."),
    "Brandt, Otis, III": Name("Brandt", "Otis", suffix="III"),
    "Brandt OK 3rd": Name("Brandt", "O. K.", suffix="3rd"),
    "Prof. Dr. Ida Voss": Name("Voss", "Ida"),
    "Ida Voss, PhD": Name("Voss", "Ida"),
    "Ida Voss, B.Eng": Name("Voss", "Ida"),
    "Ida Voss, Dipl.-Ing.": Name("Voss", "Ida"),
    "Voss, Meng": Name("Voss", "Meng"),
    "Voss, M. Eng": Name("Voss", "M. Eng"),
    "Voss, Ida, 1950-": Name("Voss", "Ida"),
    "Voss, Ida (Ed.)": Name("Voss", "Ida"),
    "Voss, I. K. (Ida Kay)": Name("Voss", "Ida Kay"),
    "Ida Voss <ida@example.org>": Name("Voss", "Ida"),
    "Group, Ida": Name("Group", "Ida"),
    "Soler Company, Rosa": Name("Soler Company", "Rosa"),
    "王 小明": Name("王", "小明"),
    "王，小明": Name("王", "小明"),
    "Иванов И.И.": Name("Иванов", "И. И."),
    "ИВАНОВ, ИВАН": Name("Иванов", "Иван"),
}


@pytest.mark.parametrize(("written", "name"), PEOPLE.items())
def test_a_person(written, name):
    assert names.parse(written).name == name


ORGANISATIONS = {
    "The REED Collaboration": "The REED Collaboration",
    "Collaboration, The REED": "The REED Collaboration",
    "Team, Pond Core": "Pond Core Team",
    "Group, Northern Reeds": "Northern Reeds Group",
    "Pond Group, Leeds": "Pond Group, Leeds",
    "Sedge, Inc.": "Sedge, Inc.",
    "Moss Trust": "Moss Trust",
    "National Institutes of Ponds": "National Institutes of Ponds",
    "Centres for Reeds and Sedges": "Centres for Reeds and Sedges",
    "for the REED Collaboration": "the REED Collaboration",
    "Institute for the Reed Consortium": "Institute for the Reed Consortium",
    "National Pond Service": "National Pond Service",
    "Universidade de Marn": "Universidade de Marn",
    "Deutsche Teichgemeinschaft": "Deutsche Teichgemeinschaft",
    "芦苇大学": "芦苇大学",
    "H2O Team": "H2O Team",
}


@pytest.mark.parametrize(("written", "whole"), ORGANISATIONS.items())
def test_an_organisation_is_not_split(written, whole):
    assert names.parse(written).name == Name(whole, organisation=True)


MARKED = {
    "Voss*, Ida": ("*",),
    "Ida Voss$^{*\\dagger}$": ("*", "†"),
    "Ida Voss<sup>1,†</sup>": ("†",),
    "Ida Voss1,2*": ("*",),
    "Ida Voss¹": (),
    "Ida Voss ✉": ("corresponding",),
}


@pytest.mark.parametrize(("written", "marks"), MARKED.items())
def test_marks_are_kept_apart_from_the_name(written, marks):
    assert names.parse(written) == Credit(Name("Voss", "Ida"), marks=marks)


def test_a_homonym_number_is_an_id_in_either_order():
    assert names.parse("Ida Voss 0002") == names.parse("Voss 0002, Ida")
    assert names.parse("Ida Voss 0002") == Credit(Name("Voss", "Ida"), ids=("dblp:Ida Voss 0002",))


def test_an_affiliation_in_brackets_does_not_make_an_organisation():
    assert names.parse("Ida Voss (Pond University)") == Credit(Name("Voss", "Ida"), affiliations=("Pond University",))


@pytest.mark.parametrize("written", ["others", "et al.", "et al", "and others", "al., et", "…"])
def test_others_is_no_name(written):
    assert names.parse(written) is names.OTHERS


def test_parts_given_separately():
    assert names.of("VOSS*", "IK") == Credit(Name("Voss", "I. K."), marks=("*",))
    assert names.of("de Marn", "Tilde").name == Name("Marn", "Tilde", "de")
    assert names.of("Collaboration", "REED").name == Name("REED Collaboration", organisation=True)
    assert names.of("Voss", "I. K. (Ida Kay)").name == Name("Voss", "Ida Kay")
    assert names.of("Pond Society").name.organisation
    assert names.of("al.", "et") is names.OTHERS


LISTS = {
    "Voss, I., Brandt, O., & Quill, S.": ["Voss, I.", "Brandt, O.", "Quill, S."],
    "Ida Voss, Otis Brandt, and Sandrine Quill": ["Voss, Ida", "Brandt, Otis", "Quill, Sandrine"],
    "Voss, Ida, Otis Brandt, and Sandrine Quill": ["Voss, Ida", "Brandt, Otis", "Quill, Sandrine"],
    "Voss IK, Brandt O, et al.": ["Voss, I. K.", "Brandt, O.", "others"],
    "I Voss, O Brandt, ...": ["Voss, I.", "Brandt, O.", "others"],
    "Voss, Ida; Pond and Reed Society": ["Voss, Ida", "Pond and Reed Society"],
    "Voss, Ida and Pond and Reed Society": ["Voss, Ida", "Pond and Reed Society"],
    "Ida Voss and the Reed Society": ["Voss, Ida", "the Reed Society"],
    "Ida Voss1,2, Otis Brandt3*": ["Voss, Ida", "Brandt, Otis"],
    "Otis Brandt, Jr., Ida Voss": ["Brandt, Otis, Jr.", "Voss, Ida"],
    "Olmedo Varela, Rosa": ["Olmedo Varela, Rosa"],
    "王小明，李四、张三": ["王小明", "李四", "张三"],
    "王, 小明": ["王, 小明"],
    "": [],
}


@pytest.mark.parametrize(("written", "expected"), LISTS.items())
def test_a_typed_list(written, expected):
    assert [credit.name.inverted for credit in names.parse_list(written)] == expected


EMAILS = {
    "Pond University. Electronic address: ida@example.org.": "Pond University.",
    "(Voss I., ida@example.org) Pond University": "(Voss I.) Pond University",
    "Leeds. Electronic\n  address: ida@example.org": "Leeds.",
    "Ida (ida@example.org)": "Ida",
    "We reach mAP@0.5 and Recall@10.5": "We reach mAP@0.5 and Recall@10.5",
}


@pytest.mark.parametrize(("written", "expected"), EMAILS.items())
def test_only_email_addresses_are_removed(written, expected):
    assert names.without_emails(written) == expected


def test_details_leave_out_a_wrong_orcid_and_email_addresses():
    credit = names.detailed(names.parse("Ida Voss"), orcid="0000-0002-1825-0098", affiliations=["Pond, i@example.org"])
    assert (credit.orcid, credit.affiliations) == ("", ("Pond",))


@pytest.mark.parametrize("name", PEOPLE.values(), ids=str)
def test_the_inverted_form_reads_back(name):
    assert names.parse(name.inverted).name == name


ORDINARY = st.sampled_from(["Voss", "Zoé", "Al", "Et", "Jr", "Dr", "Sir", "Group", "Team", "Van", "K.", "Others"])


@given(ORDINARY, st.lists(ORDINARY, min_size=1, max_size=2).map(" ".join))
def test_the_short_cut_for_ordinary_names_changes_nothing(family, given):
    assert names.parse(f"{family}, {given}") == names.parse(f" {family}, {given}")
    assert names.of(family, given) == names.of(f" {family}", given)


PIECES = ["Voss", "IDA", "de", "Jr.", "J.K.", ",", ", ", " ", ";", " and ", "*", "$", "(", ")", "王", "Group", "-", "."]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=8).map("".join))
def test_any_text_gives_names_of_one_line(written):
    for credit in (names.parse(written), names.of(written, written[::-1]), *names.parse_list(written)):
        assert "\n" not in credit.name.inverted


IMPOSSIBLE = [
    Name("admin"),
    Name("I. K."),
    Name("2020", "Ida"),
    Name("(Chair)", "Ida Voss"),
    Name("Voss", "Ida and Otis"),
    Name("Voss", "Ida; Otis"),
    Name("Voss", "given=Ida"),
    Name("Ponds", "This Paper Was Written While Visiting The Northern Reed"),
    Name("---", organisation=True),
]
POSSIBLE = [
    *PEOPLE.values(),
    Name("K.", "Anand"),
    Name("Lin", "Xiaowei (Sedge)"),
    Name("Null", "Bea"),
    Name("And", "Otis"),
    Name("Moss"),
    Name("3M & Co.", organisation=True),
]


@pytest.mark.parametrize("name", IMPOSSIBLE + POSSIBLE, ids=str)
def test_a_name_that_cannot_be_one(name):
    assert names.is_impossible(name) == (name in IMPOSSIBLE)
