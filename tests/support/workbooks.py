"""Archives, and workbooks written part by part, for what openpyxl would never write."""

import io
import zipfile

_LINK = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def zipped(files):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return output.getvalue()


def raw_workbook(rows, styles="", texts="", tabs=1, more=""):
    sheets = "".join(f'<sheet name="Tab {at}" r:id="a"/>' for at in range(tabs))
    links = {"a": "worksheet", "b": "styles", "c": "sharedStrings"}
    parts = {
        "workbook.xml": f'<workbook xmlns:r="{_LINK}">{more}<sheets>{sheets}</sheets></workbook>',
        "_rels/workbook.xml.rels": "<Relationships>{}</Relationships>".format(
            "".join(
                f'<Relationship Id="{key}" Type="{_LINK}/{kind}" Target="{kind}.xml"/>'
                for key, kind in links.items()
            )
        ),
        "worksheet.xml": f"<worksheet><sheetData>{rows}</sheetData></worksheet>",
        "styles.xml": f"<styleSheet>{styles}</styleSheet>",
        "sharedStrings.xml": f"<sst>{texts}</sst>",
    }
    return zipped({f"xl/{name}": text for name, text in parts.items()})
