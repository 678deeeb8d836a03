"""Copies of sources, made in each format."""

import io
import zipfile

from reportlab.pdfgen.canvas import Canvas


def drawn(*pages):
    """A PDF. Each page is a function that draws it."""
    canvas = Canvas(content := io.BytesIO())
    for draw in pages:
        draw(canvas)
        canvas.showPage()
    canvas.save()
    return content.getvalue()


def lines(*texts, x=72):
    def draw(canvas):
        for number, text in enumerate(texts):
            canvas.drawString(x, 700 - 14 * number, text)

    return draw


def zipped(members):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


def docx(body):
    document = f'<w:document xmlns:w="urn:w"><w:body><w:p>{body}</w:p></w:body></w:document>'
    return zipped({"word/document.xml": document})


def epub(chapter, more=None):
    manifest = '<manifest><item id="a" href="one%20a.xhtml"/></manifest>'
    members = {
        "META-INF/container.xml": '<container><rootfile full-path="b/p.opf"/></container>',
        "b/p.opf": f'<package>{manifest}<spine><itemref idref="a"/></spine></package>',
        "b/one a.xhtml": chapter,
    }
    return zipped(members | (more or {}))


def with_drawing(operators):
    """A PDF of one page. PDFium finds the objects without a table of their places."""
    fonts = b"/F1<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>"
    fonts += b"/F2<</Type/Font/Subtype/Type1/BaseFont/AdvPi>>"
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<</Type/Page/Parent 2 0 R/Contents 4 0 R/Resources<</Font<<%s>>>>>>" % fonts,
        b"<</Length %d>>stream\n%s\nendstream" % (len(operators), operators),
    ]
    body = b"".join(b"%d 0 obj%s\nendobj\n" % pair for pair in enumerate(objects, 1))
    return b"%%PDF-1.4\n%strailer<</Root 1 0 R>>" % body
