"""Pages as transcription programs write them. A region is a type and its lines."""

from xml.sax.saxutils import escape, quoteattr

WIDTH, HEIGHT, LINE = 1000, 1000, 50


def boxes(number, kind, lines):
    """Main regions stand side by side from the right, and others in the left margin."""
    right = WIDTH - 400 * number if kind == "MainZone" else 150
    return [(right - 140, 100 + LINE * at, right, 140 + LINE * at) for at in range(len(lines))]


def page_xml(image, regions):
    """The regions are stored backwards, so that only the reading order gives theirs."""
    order = "".join(
        f'<RegionRefIndexed index="{n}" regionRef="r{n}"/>' for n in reversed(range(len(regions)))
    )
    body = [
        f'<TextRegion id="r{number}" custom="structure {{type:{kind};}}">'
        + "".join(
            f'<TextLine><Coords points="{a},{b} {c},{b} {c},{d} {a},{d}"/>'
            f"<TextEquiv><Unicode>{escape(line)}</Unicode></TextEquiv></TextLine>"
            for line, (a, b, c, d) in zip(lines, boxes(number, kind, lines), strict=True)
        )
        + f"<TextEquiv><Unicode>{escape(chr(10).join(lines))}</Unicode></TextEquiv></TextRegion>"
        for number, (kind, lines) in enumerate(regions)
    ]
    return (
        '<PcGts xmlns="http://schema.primaresearch.org/PAGE/gts/pagecontent/2013-07-15">'
        f'<Page imageFilename="{image}" imageWidth="{WIDTH}" imageHeight="{HEIGHT}"><ReadingOrder>'
        f"<OrderedGroup>{order}</OrderedGroup></ReadingOrder>{''.join(body[::-1])}</Page></PcGts>"
    )


def alto(image, regions):
    tags = "".join(f'<OtherTag ID="t{n}" LABEL="{kind}"/>' for n, (kind, _) in enumerate(regions))
    body = [
        f'<TextBlock TAGREFS="t{number}">'
        + "".join(
            f'<TextLine HPOS="{a}" VPOS="{b}" WIDTH="{c - a}" HEIGHT="{d - b}">'
            + "<SP/>".join(f"<String CONTENT={quoteattr(word)}/>" for word in line.split())
            + "</TextLine>"
            for line, (a, b, c, d) in zip(lines, boxes(number, kind, lines), strict=True)
        )
        + "</TextBlock>"
        for number, (kind, lines) in enumerate(regions)
    ]
    return (
        '<alto xmlns="http://www.loc.gov/standards/alto/ns-v4#"><Description>'
        f"<sourceImageInformation><fileName>{image}</fileName></sourceImageInformation>"
        f'</Description><Tags>{tags}</Tags><Layout><Page WIDTH="{WIDTH}" HEIGHT="{HEIGHT}">'
        f"<PrintSpace>{''.join(body)}</PrintSpace></Page></Layout></alto>"
    )


def write_pages(folder, pages, write=page_xml):
    folder.mkdir(parents=True, exist_ok=True)
    for name, regions in pages.items():
        (folder / f"{name}.xml").write_text(write(f"{name}.png", regions), encoding="utf-8")
    return folder
