// An edition as `corpus/formats/pages/edition.py` describes it. All its text arrives as strings.
#let edition = json(bytes(sys.inputs.edition))

#let accent = rgb("#8a2f1d")
#let muted = rgb("#5c5752")
#let latin = ("Libertinus Serif", "New Computer Modern", "New Computer Modern Math")
// The fonts above do not join Arabic letters. One of these comes with each system.
#let arabic = ("Noto Naskh Arabic", "Times New Roman", "Geeza Pro", "DejaVu Sans").map(
  name => (name: name, covers: regex("\p{Arabic}")),
)
#let rtl-fonts = (edition.font, ..arabic, ..latin)
#let direction(is-rtl) = if is-rtl { rtl } else { ltr }
#let text-side = if edition.is_rtl { right } else { left }
#let text-size = if edition.is_rtl { 12.5pt } else { 11pt }
#let verse-pitch = 16.6pt
#let prose-pitch = if edition.is_rtl { 20pt } else { 15pt }
#let gutter = 20pt

// A line is as tall as its pitch, whatever its fonts, and paragraphs touch.
#let sized(size, pitch, body) = text(size, top-edge: .7 * pitch, bottom-edge: -.3 * pitch, body)

#let styles = (
  headword: it => text(1.2em, accent, it),
  grammar: it => text(style: "italic", it),
  raised: it => super(typographic: false, size: .62em, it),
  muted: it => text(7.5pt, muted, it),
  number: it => text(10pt, accent, weight: "bold", it),
  page: it => text(7.5pt, accent, it),
)

#let inline(paragraph) = {
  let (runs, base) = paragraph
  for (words, style, is-rtl, note) in runs {
    if note != none {
      footnote(metadata((words, note)))
      continue
    }
    if is-rtl != base { words = if is-rtl { "\u{2067}" } else { "\u{2066}" } + words + "\u{2069}" }
    let body = if is-rtl { text(font: rtl-fonts, lang: "syr", words) } else { words }
    if style == "" { body } else { styles.at(style)(body) }
  }
}

#let para(paragraph, ..options) = {
  set text(dir: direction(paragraph.at(1)))
  par(..options, inline(paragraph))
}
#let is-filled(paragraph) = paragraph.at(0) != ()

#set document(title: edition.title)
#set text(10pt, font: (..latin, edition.font), lang: "en", dir: ltr, hyphenate: false)
#set par(leading: 0pt, spacing: 0pt)
#set par.line(numbering-scope: "page", number-clearance: 7pt)
#set block(spacing: 0pt)
#set columns(gutter: 7mm)
#set page(
  width: edition.paper.at(0) * 1mm,
  height: edition.paper.at(1) * 1mm,
  margin: (x: 19mm, top: 18mm, bottom: 21mm),
)
#let foot(credit) = {
  set text(7pt, muted, dir: ltr)
  set par(leading: 3pt)
  grid(
    columns: (1fr, auto),
    gutter: 12pt,
    inline(credit), text(9pt, black, context counter(page).display()),
  )
}

// The numbers come with the notes, since counting thousands here would take most of the time.
#show footnote: it => super(text(fill: accent, it.body.value.first()))
#set super(typographic: false, size: .62em)
#set footnote.entry(
  gap: 0pt,
  clearance: 8pt,
  separator: pad(bottom: 3pt, line(length: 100%, stroke: .4pt + muted)),
)
#show footnote.entry: entry => {
  let (number, note) = entry.note.body.value
  set par.line(numbering: none)
  set text(dir: direction(note.at(1)))
  sized(8.5pt, 12pt, par(hanging-indent: 13pt, leading: 0pt, justify: false, {
    box(width: 13pt, text(7pt, accent, number))
    inline(note)
  }))
}

#show heading: set text(weight: "regular")
#show heading: it => block(sticky: true, width: 100%, it.body)
#let title(paragraph, size) = heading(sized(size, 1.3 * size, {
  set text(dir: direction(paragraph.at(1)))
  align(center, inline(paragraph))
}))
#let small-print(paragraphs) = sized(7.5pt, 9.5pt, text(fill: muted, paragraphs.map(para).join()))
#let across(body) = place(top, scope: "parent", float: true, clearance: 9pt, block(width: 100%, {
  body
  v(5pt)
  line(length: 100%, stroke: .4pt + accent)
}))

#let margin-number(number) = box(width: gutter, if number != none { inline(((number,), false)) })

#let original(line, is-verse) = {
  let (words, _, number) = line
  set text(dir: direction(edition.is_rtl))
  if is-verse {
    let body = margin-number(number) + inline(words)
    sized(text-size, verse-pitch, par(hanging-indent: 2 * gutter, body))
  } else {
    set par.line(
      numbering: n => if calc.rem(n, edition.numbered_every) == 0 { text(7.5pt, muted, str(n)) },
    )
    sized(text-size, prose-pitch, par(justify: true, inline(words)))
  }
}

#let stanza-or-paragraph(lines, is-verse, is-facing, share) = for line in lines {
  let translation = line.at(1)
  if is-facing {
    let pitch = if is-verse { verse-pitch } else { 14pt }
    let hanging = if is-verse { 12pt } else { 0pt }
    set text(dir: direction(edition.is_rtl))
    grid(
      columns: (share * 1fr, (1 - share) * 1fr),
      column-gutter: 7mm,
      original(line, is-verse),
      sized(10pt, pitch, para(translation, justify: not is-verse, hanging-indent: hanging)),
    )
  } else if is-filled(translation) {
    block(sticky: true, width: 100%, original(line, is-verse))
    let body = sized(9.5pt, 12.5pt, para(translation, justify: not is-verse))
    if is-verse { pad(x: gutter, bottom: 3pt, align(text-side, body)) } else { pad(y: 3pt, body) }
  } else { original(line, is-verse) }
  if not is-verse and (is-facing or is-filled(translation)) { v(4pt, weak: true) }
}

#let column((word, tiers, unreviewed, notes)) = box(inset: (bottom: 6pt), baseline: top, {
  set align(text-side)
  sized(14pt, 22pt, par(inline(word) + if notes != "" { super(text(fill: accent, notes)) }))
  set text(fill: muted) if unreviewed
  for (tier, line) in tiers {
    if tier in ("tags", "gloss") {
      set text(fill: accent) if tier == "gloss" and not unreviewed
      set text(style: "italic") if unreviewed
      let narrow = if line.at(0).map(run => run.at(0)).join().len() > 22 { 72pt } else { auto }
      block(width: narrow, sized(7.5pt, 9pt, para(line)))
    } else { sized(10pt, 13.5pt, para(line)) }
  }
})

#let interlinear(passage) = {
  if not passage.continues { v(6pt, weak: true) }
  block(sticky: true, width: 100%, align(text-side, {
    sized(7.5pt, 11pt, text(fill: accent, para(passage.heading)))
  }))
  text(dir: direction(edition.is_rtl), par(passage.columns.map(column).join(h(12pt, weak: true))))
  align(text-side, sized(10pt, 13pt, emph(para(passage.translation))))
  for (number, note) in passage.notes {
    let body = super(text(fill: accent, str(number))) + " " + inline(note)
    sized(8.5pt, 12pt, text(dir: direction(note.at(1)), par(body)))
  }
}

#let closing = {
  v(10pt, weak: true)
  set text(dir: ltr)
  small-print(edition.closing)
}

#for (at, work) in edition.texts.enumerate() {
  set text(dir: direction(edition.is_rtl))
  page(columns: if work.in_columns { 2 } else { 1 }, footer: foot(work.footer), {
    across({
      title(work.title, 18pt)
      set align(center)
      if is-filled(work.author) { sized(11pt, 16pt, para(work.author)) }
      small-print(work.details)
    })
    for block in work.blocks {
      stanza-or-paragraph(..block, work.share)
      v(7pt, weak: true)
    }
    for passage in work.passages { interlinear(passage) }
    if edition.indexes == () and at + 1 == edition.texts.len() { closing }
  })
}

#let entries(index) = for (head, forms, group) in index.entries {
  if is-filled(group) {
    v(3pt, weak: true)
    block(sticky: true, width: 100%, align(center, sized(11pt, 15pt, para(group))))
  }
  if index.is_run_in {
    let separator = text(fill: accent, "\u{a0}| ")
    par(hanging-indent: 10pt, (head, ..forms).map(inline).join(separator))
  } else {
    v(2pt, weak: true)
    block(sticky: true, para(head, hanging-indent: 20pt))
    pad(left: 10pt, forms.map(form => para(form, hanging-indent: 10pt)).join())
  }
}

#if edition.indexes != () {
  page(columns: 2, footer: foot(edition.index_footer), {
    for (at, index) in edition.indexes.enumerate() {
      if not index.is_run_in {
        // Its details list every text, and may fill pages.
        across(title(index.title, 14pt))
        small-print(index.details)
      } else if at == 0 {
        across(title(index.title, 14pt) + align(center, small-print(index.details)))
      } else {
        v(10pt, weak: true)
        title(index.title, 12pt)
      }
      sized(8.3pt, 11.6pt, entries(index))
    }
    closing
  })
}
