"""Rewrite README.md for a package index, which has none of the files that its links name.

    python scripts/index_readme.py REPOSITORY_URL COMMIT

Links and pictures then lead to that commit on GitHub. The release workflow runs this before it builds.
"""

import argparse
import re
from pathlib import Path

README = Path(__file__).parents[1] / "README.md"
RELATIVE_LINK = re.compile(r"(?P<opening>(?P<picture>!)?\[[^\]]*\]\()(?!#|\w+:)")


def with_absolute_links(text: str, repository: str, commit: str) -> str:
    def absolute(link: re.Match[str]) -> str:
        return f"{link['opening']}{repository}/{'raw' if link['picture'] else 'blob'}/{commit}/"

    return RELATIVE_LINK.sub(absolute, text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("repository", metavar="REPOSITORY_URL")
    parser.add_argument("commit", metavar="COMMIT")
    options = parser.parse_args()
    text = with_absolute_links(README.read_text(encoding="utf-8"), options.repository, options.commit)
    README.write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
