"""Every way to cite in prose."""

from brenner_lint.citations.evidence import EVIDENCE
from brenner_lint.citations.footnote import FOOTNOTE
from brenner_lint.citations.identifier import IDENTIFIER
from brenner_lint.citations.key import KEY
from brenner_lint.citations.label import LABEL
from brenner_lint.citations.marker import MARKER
from brenner_lint.citations.number import NUMBER
from brenner_lint.citations.section import SECTION

FORMS = (EVIDENCE, SECTION, MARKER, KEY, IDENTIFIER, NUMBER, LABEL, FOOTNOTE)
