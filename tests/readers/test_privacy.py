"""Private fields and e-mail addresses reach neither the site nor an export, whatever field holds them."""

from support import bibsite, files_of, write

MAIL = "ida@secret.example.org"
RECORDS = {
    "a.bib": f"""
        @article{{a, title = {{One}}, author = {{Voss, Ida <{MAIL}>}}, journal = {{Pond Letters {MAIL}}},
          publisher = {{Pond Press. e-mail: {MAIL}}}, keywords = {{reeds, {MAIL}}}, license = {{Ask {MAIL}}},
          funding = {{Pond Fund {MAIL}}}, correspondence_address1 = {{1 Secret Lane}}, annote = {{secret}}}}
        """,
    "b.ris": f"TY  - JOUR\nTI  - Two\nCY  - Leeds. Email: {MAIL}\nFU  - Fund {MAIL}\nN1  - secret\nER  - \n",
    "c.enw": f"%0 Book\n%T Three\n%+ Leeds {MAIL}\n%Z secret\n%> internal-pdf://secret.pdf\n",
    "d.csv": f"Title,Year,Notes,Contact,Publisher\nFour,2020,secret,{MAIL},{MAIL}\n",
    "e.json": '{"itemType": "book", "title": "Five", "extra": "secret", "notes": [{"note": "secret"}]}',
    "f.xml": '<mods xmlns="m"><titleInfo><title>Six</title></titleInfo><note>secret</note></mods>',
    "g.txt": f"000000001 245__ $$aSeven\n000000001 8560_ $$f{MAIL}\n000000001 595__ $$asecret\n",
}


def test_nothing_private_is_published(tmp_path):
    write(tmp_path / "records", RECORDS)
    assert "7 works" in bibsite(tmp_path, "build", "--jobs", "1").stdout
    published = files_of(tmp_path / "site")
    for format in ("csl-json", "bibtex", "ris"):
        published[format] = bibsite(tmp_path, "export", "--format", format).stdout.encode()
    assert [name for name, data in published.items() if b"secret" in data.lower()] == []
