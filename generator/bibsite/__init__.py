"""A static site generator for research bibliographies. docs/python.md says what is public."""

__version__ = "0.2.0"
__all__ = ["Outcome", "Project", "Refusal", "build_site", "load"]

# Nothing is imported here, not even `typing`: every command starts with this file, and `python -m bibsite` runs it
# while the project's folder is still first on `sys.path`.
TYPE_CHECKING = False

if TYPE_CHECKING:
    from bibsite.library import Outcome, Project, Refusal, build_site, load
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'bibsite' has no attribute {name!r}")
        from bibsite import library

        return getattr(library, name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
