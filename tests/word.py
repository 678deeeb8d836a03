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


def _record(item):
    people = "".join(f"<author>{one['family']}, A.</author>" for one in item["author"])
    return (
        '<Cite><record><ref-type name="Journal Article">17</ref-type>'
        f"<contributors><authors>{people}</authors></contributors>"
        f'<titles><title><style face="italic">{item["title"]}</style></title></titles>'
        f"<dates><year>{item['issued']['date-parts'][0][0]}</year></dates>{item.get('more', '')}"
        f"<electronic-resource-num>S01 [pii]&#xD;{item.get('DOI', '')}</electronic-resource-num>"
        "</record></Cite>"
    )


def endnote(shown, *items):
    """One work stands in the field's code. Several stand in its data, and in a field inside it."""
    xml = f"<EndNote>{''.join(map(_record, items))}</EndNote>"
    code, data = (escape(xml), "") if len(items) == 1 else ("", base64.encodebytes(xml.encode()))
    kept = f"<w:fldData>{data.decode()}</w:fldData>" if data else ""
    begin, middle, end = (
        f'<w:r><w:fldChar w:fldCharType="{kind}">{content}</w:fldChar></w:r>'
        for kind, content in (("begin", kept), ("separate", ""), ("end", ""))
    )
    inner = f"{begin}<w:r><w:instrText> ADDIN EN.CITE.DATA </w:instrText></w:r>{end}" * bool(data)
    own = f"<w:r><w:instrText> ADDIN EN.CITE {code}</w:instrText></w:r>"
    return begin + own + inner + middle + run(shown) + end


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
