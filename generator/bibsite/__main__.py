import sys

if __name__ == "__main__":
    # `python -m` puts the current folder first, where a project's `yaml.py` would be run in place of the library.
    if not sys.flags.safe_path:
        del sys.path[0]

    from bibsite.cli import main

    main(prog_name="bibsite")
