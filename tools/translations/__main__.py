"""Update the catalogues from the English, and list what is left to translate.

python -m tools.translations [--pending] [NAME ...]
"""

import argparse
import sys

from .english import catalogue_names, english_of
from .entries import updated, write
from .faults import faults_in


def main() -> int:
    parser = argparse.ArgumentParser(description="Update the Chinese edition's catalogues.")
    parser.add_argument("names", nargs="*", metavar="NAME", help="such as shared or ranking/map")
    parser.add_argument(
        "--pending", action="store_true", help="let new and outdated entries show in English"
    )
    arguments, known = parser.parse_args(), catalogue_names()
    if unknown := set(arguments.names) - set(known):
        parser.error(f"there is no catalogue {unknown.pop()}; choose from {', '.join(known)}")
    faults = []
    for name in arguments.names or known:
        catalogue = updated(name)
        for entry in catalogue:
            if arguments.pending and entry.id and (entry.fuzzy or not entry.string):
                entry.flags.add("pending")
        write(name, catalogue)
        faults += [f"{name}: {fault}" for fault in faults_in(catalogue, english_of(name))]
    print("\n".join(faults) or "The catalogues agree with the English.")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
