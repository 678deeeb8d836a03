"""Every way to cite in prose."""

from brenner_lint.citations.forms.author_year import AUTHOR_YEAR
from brenner_lint.citations.forms.evidence import EVIDENCE
from brenner_lint.citations.forms.footnote import FOOTNOTE
from brenner_lint.citations.forms.identifier import IDENTIFIER
from brenner_lint.citations.forms.key import KEY
from brenner_lint.citations.forms.label import LABEL
from brenner_lint.citations.forms.marker import MARKER
from brenner_lint.citations.forms.number import NUMBER
from brenner_lint.citations.forms.section import SECTION

FORMS = (EVIDENCE, SECTION, MARKER, KEY, IDENTIFIER, NUMBER, LABEL, FOOTNOTE, AUTHOR_YEAR)
