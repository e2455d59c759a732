"""MARC 21. `lines`, `binary` and the XML reader take a record apart, and `bibliographic` says what it means."""
