// The PDF's page and its blocks. pdf.py sends the report as JSON.
#let report = json(bytes(sys.inputs.report))
#let colour(name) = rgb(report.colours.at(name))
#let rule = 0.3pt + colour("RULE")
#let small(words) = text(size: 6.8pt, fill: colour("GREY"), words)
#let picture(file, inches) = layout(room => image(file, width: calc.min(inches * 1in, room.width)))
#let unbroken(words) = words.replace(" %", "\u{a0}%").split(" ").map(box).join(" ") // or a line could end in "m/"
#let label(words) = block(above: 11pt, below: 5pt, sticky: true, strong(words))

#set document(title: report.title, author: report.firm)
#set text(font: "DejaVu Sans", size: 8.5pt, fill: colour("INK"), ligatures: false, overhang: false)
#set par(leading: 0.55em, spacing: 8pt, linebreaks: "simple")
#set block(spacing: 8pt)
#set page(
  paper: report.paper,
  margin: (
    x: (if report.paper == "a4" { 210mm } else { 8.5in } - report.width * 1in) / 2,
    top: 0.6in,
    bottom: 0.75in,
  ),
  footer: context grid(
    columns: (1fr, auto),
    gutter: 1em,
    small(report.footer),
    small[Page #here().page() of #counter(page).final().first()],
  ),
)
#show heading.where(level: 1): set text(size: 12pt, fill: colour("BLUE"))
#show heading.where(level: 1): set block(above: 17pt, below: 8pt)
#show heading.where(level: 2): set text(size: 9.5pt)
#show heading.where(level: 2): set block(above: 12pt, below: 7pt)
#show math.equation: set text(size: 1.15em)

// An element of MathML, as (tag, text, children).
#let formula(element) = {
  let (tag, words, children) = element
  let parts = children.map(formula)
  if tag == "mfrac" { math.frac(..parts) }
  else if tag == "msqrt" { math.sqrt(parts.join()) }
  else if tag == "msub" { math.attach(parts.first(), b: parts.last()) }
  else if tag == "msup" { math.attach(parts.first(), t: parts.last()) }
  else if tag == "mrow" and children.first().at(1) in ("(", "|") { math.lr(parts.join()) }
  else if parts.len() > 0 { parts.join() }
  else if tag == "mo" or (tag == "mi" and words.clusters().len() == 1) { $#symbol(words)$.body }
  else if tag == "mi" { math.op(words) }
  else { $#words$.body }
}
#let equation(element) = math.equation(math.display(formula(element)))

#let blocks = (
  heading: (words, level) => heading(level: level, words),
  plain: par,
  item: words => block(spacing: 6pt, list(words)),
  small: words => block(spacing: 6pt, small(words)),
  warning: words => block(width: 100%, inset: 5pt, spacing: 5pt, fill: colour("WARNING_WASH"), words),
  headlines: row => grid(
    columns: (1fr,) * row.len(),
    gutter: 4pt,
    inset: 7pt,
    fill: colour("WASH"),
    ..row.map(((name, value, detail, tone)) => grid.cell(
      stroke: (top: 2pt + colour(tone)),
      breakable: false,
      stack(spacing: 6pt, text(size: 8pt, name), text(size: 14pt, strong(value)), small(detail)),
    )),
  ),
  figures: row => block(breakable: false, above: 11pt, grid(
    columns: (1fr,) * row.len(),
    gutter: 6pt,
    ..row.map(((title, file, caption)) => stack(spacing: 4pt, strong(title), picture(..file), small(caption))),
  )),
  equation: (element, caption) => {
    block(width: 100%, inset: 7pt, spacing: 4pt, fill: colour("WASH"), {
      set text(top-edge: "bounds", bottom-edge: "bounds")
      equation(element)
    })
    if caption != "" { block(above: 4pt, small(caption)) }
  },
  facts: items => text(size: 8pt, grid(
    columns: (17%, 33%) * 2,
    inset: (right: 6pt, y: 4pt),
    stroke: (bottom: rule),
    ..items.map(((name, value)) => (text(fill: colour("GREY"), name), value)).flatten(),
  )),
  table: (title, headers, numeric, widths, rows, caption) => {
    let cell(content) = if type(content) == str { content } else {
      text(top-edge: "bounds", bottom-edge: "bounds", equation(content))
    }
    label(title)
    set text(size: report.cell.size * 1pt, top-edge: 0.76em)
    // A short table stays on one page.
    let short = rows.len() <= 16
    block(above: 0pt, breakable: not short, sticky: short and caption != "", grid(
      columns: widths.map(width => width * 1fr),
      align: numeric.map(is-number => if is-number { right } else { left }),
      inset: (x: report.cell.padding * 0.5pt - 0.1pt, y: 3.2pt),
      stroke: (bottom: rule),
      grid.header(..headers.map(words => grid.cell(fill: colour("WASH"), align(bottom, strong(unbroken(words)))))),
      ..rows.join(default: ()).map(cell),
    ))
    if caption != "" { block(above: 5pt, small(caption)) }
  },
  signatures: roles => block(breakable: false, inset: (top: 32pt), grid(
    columns: (1fr,) * roles.len(),
    gutter: 14pt,
    inset: (top: 4pt),
    stroke: (top: 0.5pt + colour("INK")),
    ..roles.map(role => small[#role: name, signature and date]),
  )),
)

#grid(
  columns: (1fr, auto),
  gutter: 1em,
  stack(spacing: 8pt, text(size: 16pt, strong(report.title)), text(size: 8pt, fill: colour("GREY"), report.firm)),
  if report.logo != none { picture(..report.logo) },
)
#if sys.inputs.unprintable != "" {
  (blocks.warning)[This PDF cannot print some of the characters in the names. The Word and HTML reports can.]
}
#for (name, ..arguments) in report.blocks {
  // No line ends inside a name such as "G-B4". A table's columns are already wide enough for their words.
  let made = (blocks.at(name))(..arguments)
  if name == "table" { made } else {
    show regex("\\S*-\\S+"): box
    made
  }
}
