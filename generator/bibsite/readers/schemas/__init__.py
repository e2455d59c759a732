"""Sets of fields that several formats share, such as CSL's variables."""
