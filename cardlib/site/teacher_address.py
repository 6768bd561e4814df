"""The name of the folder that holds the teacher's pages. See docs/site.md."""

import hashlib
import os
import re
import secrets

from cardlib.errors import BadInput

SECRET = "CARDLIB_TEACHER_SECRET"


def teacher_folder(earlier: str = "") -> str:
    """From the teacher's secret, or the GitHub repository's id, or the `earlier` name, or chance.

    The secret is used as it is, not hashed, so that GitHub blanks it out of a build's public log.
    """
    if secret := os.environ.get(SECRET, "").strip():
        if not re.fullmatch(r"[A-Za-z0-9-]{16,64}", secret):
            raise BadInput(
                f"{SECRET} becomes part of the teacher's link, so it must be 16 to 64 characters "
                "long, with only the letters A to Z, digits and hyphens."
            )
        return f"teacher-{secret}"
    if repository := os.environ.get("GITHUB_REPOSITORY_ID"):
        return f"teacher-{hashlib.sha256(f'cardlib {repository}'.encode()).hexdigest()[:32]}"
    return earlier or f"teacher-{secrets.token_hex(16)}"


def both_links(site: str, folder: str, query: str = "") -> str:
    """What to tell the teacher. `site` ends with a slash."""
    return (
        f"The students' link:          {site}{query}\n"
        f"The teacher's link, to keep: {site}{folder}/{query}"
    )
