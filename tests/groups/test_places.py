from support import bibsite, write

SETTINGS = """
# members = ["Al Reed"]
[[groups]]
name = "Projects"
field = "none"
[[groups]]
name = "Labs"
[[groups.list]]
name = "Reed lab"
members = ["Ida Voss",
    "Al Reed"]
[[groups.list]]
name = "Sedge lab"
members = ['Al Reed']
works = ["10.5555/none"]
[rename]
keywords."C++" = "C"
units.Ponds = false
"""


def test_each_message_about_the_settings_names_its_line(tmp_path):
    record = "@book{a, author = {Voss, Ida}, title = {Reeds}, year = 2020, publisher = {Pond Press}}"
    write(tmp_path, {"bibsite.toml": SETTINGS, "records/a.bib": record})
    done = bibsite(tmp_path, "check")
    said = (done.stdout + done.stderr).splitlines()
    expected = {3: "Projects", 10: "Al Reed", 13: "Al Reed", 14: "10.5555/none", 16: "C++", 17: "Ponds"}
    for line, name in expected.items():
        severity = "doubt" if line >= 16 else "warning"  # an unused entry of [rename] harms nothing
        assert any(
            message.startswith(f"bibsite.toml:{line}: {severity}:") and repr(name) in message for message in said
        ), (line, said)
