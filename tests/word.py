"""Word files, written as Word and the reference managers write them."""

import base64
import json
from xml.sax.saxutils import escape

from tests.copies import zipped


def run(text, look=""):
    return f"<w:r><w:rPr>{look}</w:rPr><w:t>{escape(text)}</w:t></w:r>"


def raised(text):
    return run(text, '<w:vertAlign w:val="superscript"/>')


def paragraph(content, look=""):
    runs = content if content.startswith("<w:") else run(content)
    return f"<w:p><w:pPr>{look}</w:pPr>{runs}</w:p>"


def heading(text):
    return paragraph(text, '<w:pStyle w:val="berschrift1"/>')


def numbered(text):
    return paragraph(text, '<w:numPr><w:ilvl w:val="0"/><w:numId w:val="4"/></w:numPr>')


def _cited(items):
    return json.dumps({"citationItems": [{"id": "ITEM-1", "itemData": item} for item in items]})


def field(shown, *items, program="ZOTERO_ITEM CSL_CITATION"):
    code = f" ADDIN {program} {_cited(items)}"
    pieces = (escape(code[at : at + 40]) for at in range(0, len(code), 40))
    begin, middle, end = (
        f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end")
    )
    instruction = "".join(f"<w:r><w:instrText>{piece}</w:instrText></w:r>" for piece in pieces)
    return begin + instruction + middle + run(shown) + end


def mendeley_cite(shown, *items):
    tag = "MENDELEY_CITATION_v3_" + base64.b64encode(_cited(items).encode()).decode()
    settings = f'<w:sdtPr><w:tag w:val="{tag}"/></w:sdtPr>'
    return f"<w:sdt>{settings}<w:sdtContent>{run(shown)}</w:sdtContent></w:sdt>"


def body(*paragraphs):
    return "".join(
        one if one.startswith(("<w:p>", "<w:tbl>")) else paragraph(one) for one in paragraphs
    )


def packed(body, footnotes=""):
    parts = {
        "document": f"<w:body>{body}</w:body>",
        "footnotes": footnotes,
        "styles": '<w:style w:styleId="berschrift1"><w:name w:val="heading 1"/></w:style>',
        "numbering": '<w:abstractNum w:abstractNumId="2"><w:lvl><w:numFmt w:val="decimal"/></w:lvl>'
        '</w:abstractNum><w:num w:numId="4"><w:abstractNumId w:val="2"/></w:num>',
    }
    return zipped(
        {
            f"word/{name}.xml": f'<w:{name} xmlns:w="urn:w">{xml}</w:{name}>'
            for name, xml in parts.items()
        }
    )


def word(*paragraphs, footnotes=""):
    return packed(body(*paragraphs), footnotes)
