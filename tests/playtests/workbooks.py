"""The fewest parts that make an XLSX, ODS or ZIP file."""

import io
import zipfile

_KINDS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_LINK = '<Relationship Id="{}" Type="' + _KINDS + '/{}" Target="{}"/>'
_ODF = "urn:oasis:names:tc:opendocument:xmlns"


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def workbook(*sheets, first_row=1, merged="", hidden=()):
    """A float is a length of time, in days, as a spreadsheet stores one."""

    def cell(place, value):
        if isinstance(value, float):
            return f'<c r="{place}" s="1"><v>{value}</v></c>'
        if value.isdecimal():
            return f'<c r="{place}"><v>{value}</v></c>'
        return value and f'<c r="{place}" t="inlineStr"><is><t>{value}</t></is></c>'

    merges = merged and f'<mergeCells><mergeCell ref="{merged}"/></mergeCells>'
    parts, listed, links = {}, "", ""
    for number, rows in enumerate(sheets, 1):
        data = "".join(
            f'<row r="{line}">'
            + "".join(cell(f"{chr(65 + at)}{line}", value) for at, value in enumerate(row))
            + "</row>"
            for line, row in enumerate(rows, first_row)
        )
        parts[f"xl/worksheets/{number}.xml"] = (
            f"<worksheet><sheetData>{data}</sheetData>{merges}</worksheet>"
        )
        state = "hidden" if number in hidden else "visible"
        listed += f'<sheet name="Tab {number}" state="{state}" r:id="s{number}"/>'
        links += _LINK.format(f"s{number}", "worksheet", f"worksheets/{number}.xml")
    book = _LINK.format("a", "officeDocument", "xl/workbook.xml")
    styles = '<cellXfs><xf numFmtId="0"/><xf numFmtId="46"/></cellXfs>'
    parts["_rels/.rels"] = f"<Relationships>{book}</Relationships>"
    parts["xl/workbook.xml"] = f'<workbook xmlns:r="{_KINDS}"><sheets>{listed}</sheets></workbook>'
    parts["xl/_rels/workbook.xml.rels"] = f"<Relationships>{links}</Relationships>"
    parts["xl/styles.xml"] = f"<styleSheet>{styles}</styleSheet>"
    return zipped(parts)


def open_document(rows, repeated=1, stored=""):
    """A pair (text, rows) is merged downward, and None is a cell that it covers."""

    def cell(value):
        if value is None:
            return "<table:covered-table-cell/>"
        text, span = value if isinstance(value, tuple) else (value, 1)
        value = stored and f'office:string-value="{stored}"'  # as a formula's result is kept
        return (
            f'<table:table-cell office:value-type="string" table:number-rows-spanned="{span}" '
            f"{value}><text:p>{text}</text:p></table:table-cell>"
        )

    table = "".join(
        f'<table:table-row table:number-rows-repeated="{repeated}">'
        f"{''.join(map(cell, row))}</table:table-row>"
        for row in rows
    )
    names = " ".join(f'xmlns:{name}="{_ODF}:{name}:1.0"' for name in ("office", "table", "text"))
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {names}><office:body><office:spreadsheet>"
            f'<table:table table:name="Games">{table}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        }
    )
