import pytest
from hypothesis import given
from hypothesis import strategies as st

from bibsite import likeness, names
from bibsite.likeness import Fit
from bibsite.names import Name

SURE = [
    ("Möwe, Zoé", "MOEWE, ZOE"),
    ("Mueller, Juergen", "Muller, Jurgen"),
    ("Søgård, Åse", "Soegaard, Aase"),
    ("Büchi, Päivi", "Buechi, Paeivi"),
    ("Kim, Jae-Min", "Kim, Jaemin"),
    ("Đurić, Ana", "Djuric, Ana"),
    ("R. Olmedo Varela", "Olmedo Varela, Rosa"),
    ("Rosa M. Olmedo Varela", "Olmedo-Varela, R."),
    ("Voss, Robert (Bob)", "Voss, Robert K."),
    ("Pond & Reed Society", "Pond and Reed Society"),
    ("Voß, Ida", "Voss, Ida"),
    ("Lü, Yajuan", "Lv, Yajuan"),
    ("Иванов, Иван", "Ivanov, Ivan"),
    ("Voss, I.", "Voss, Ida K."),
    ("Voss, I. K.", "Voss, Ida"),
    ("Voss, Th.", "Voss, Thea"),
    ("Voss, Ida K.", "Voss, Ida Karin"),
    ("Quill, J.-C.", "Quill, Jean Claude"),
    ("Wang, Xiao-Ming", "Wang, Xiaoming"),
    ("Wang, X. M.", "Wang, Xiaoming"),
    ("王, 小明", "王小明"),
    ("王, 小明", "Wang, Xiaoming"),
    ("de Marn, Tilde", "Marn, Tilde"),
    ("DeMarn, Tilde", "De Marn, T."),
    ("Vandermarn, Tilde", "van der Marn, Tilde"),
    ("Olmedo-Varela, Rosa", "Varela, Rosa Olmedo"),
    ("Brandt, Otis, Jr.", "Brandt, Otis"),
    ("The Pond Society", "Pond society"),
]
LOOSE = [
    ("Voss, Alex", "Voss, Alexander"),
    ("Voss, Bob", "Voss, Robert K."),
    ("Voss, Nikolay", "Voss, Nicolai"),
    ("Quill, Jean", "Quill, Jean-Claude"),
    ("Brandt, Scott", "Brandt, J. Scott"),
    ("Brandt, John", "Brandt, J. Scott"),
    ("Olmedo, Rosa", "Olmedo Varela, Rosa"),
    ("Olmedo, Rosa", "Varela, Rosa Olmedo"),
    ("Brandt, Otis", "Brand, Otis"),
    ("Brandt, Otis", "Otis, Brandt"),
    ("Wang, X. L.", "Wang, Xiaoming"),
]
NONE = [
    ("Voss, Ida", "Voss, Ivo"),
    ("Voss, Ida K.", "Voss, Ida L."),
    ("Voss, Alex K.", "Voss, Alexander L."),
    ("Voss, Daniel", "Voss, Daniela"),
    ("Voss, Michael", "Voss, Michal"),
    ("Suen, Wei", "Sun, Wei"),
    ("Xue, Wei", "Xu, Wei"),
    ("Wang, Yuecheng", "Wang, Yucheng"),
    ("Wang, Wei", "Wang, Wei Ming"),
    ("Wang, Jian", "Wang, Jianfeng"),
    ("Yang, Liu", "Liu, Yang"),
    ("Nguyen, Huu-Quang", "Nguyen, Thien Huu"),
    ("Yan, Gao", "Yang, Ao"),
    ("王, 小明", "汪, 小明"),
    ("Brandt, Otis, Jr.", "Brandt, Otis, Sr."),
    ("Brand, O.", "Brandt, O."),
    ("Marti, Rosa", "Martinez, Rosa"),
    ("Pond Society", "Reed Society"),
    ("Moss Trust", "Trust, M."),
]


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [(*pair, fit) for fit, pairs in {Fit.SURE: SURE, Fit.LOOSE: LOOSE, Fit.NONE: NONE}.items() for pair in pairs],
)
def test_fit(one, other, expected):
    one, other = names.parse(one).name, names.parse(other).name
    assert likeness.fit(likeness.form_of(one), likeness.form_of(other)) is expected
    assert likeness.compatible(other, one) == (expected is Fit.SURE)
    assert likeness.resembles(other, one) == (expected is not Fit.NONE)


def test_fullness_prefers_words_then_accents():
    spellings = ["Mowe, Z.", "Mowe, Z. K.", "mowe, zoe", "Mowe, Zoe", "Möwe, Zoé", "Mowe, Zoe K."]
    ranks = [likeness.fullness(names.parse(written).name) for written in spellings]
    assert ranks == sorted(set(ranks))


@pytest.mark.parametrize("id", ["P:(DE-HGF)0", "dblp:", "gnd:n/a", "0000", ""])
def test_a_placeholder_is_no_id(id):
    assert not likeness.real_id(id)


PARTS = st.lists(st.sampled_from(["Voss", "Ida", "I.", "de", "-", " ", "Wei", "王", "ö", "7", "'", "☃"]), max_size=4)
NAMES = st.builds(Name, PARTS.map("".join), PARTS.map("".join), organisation=st.booleans())


@given(NAMES, NAMES)
def test_fit_is_the_same_both_ways(one, other):
    one, other = likeness.form_of(one), likeness.form_of(other)
    assert likeness.fit(one, other) is likeness.fit(other, one)
