// The kit: its contents, the cards, the board, tokens, a score sheet and the rulebook.
#import "card.typ": *
#let (paper-wide, paper-high) = kit.paper.map(side => side * 1mm)
#set document(title: kit.title, description: kit.manifest)
#set text(font: "DejaVu Sans", size: 9.5pt)
#set page(width: paper-wide, height: paper-high, margin: 16mm, footer: context align(
  right, text(size: 7pt, fill: grey)[#kit.title · #counter(page).display()],
))
#set table(stroke: 0.3pt + grey, inset: 4pt)
#show heading: set block(above: 1.3em, below: 0.7em)
#let thin = 0.3pt + grey

#let pages(name) = context {
  let found = query(label(name)).map(mark => mark.location().page())
  if found.first() == found.last() [page #found.first()] else [pages #found.first() to #found.last()]
}
#let marked(name) = [#metadata(none)#label(name)]

= #kit.title
#kit.subtitle

#if kit.contents != () [== In this kit]
#for (name, words) in kit.contents [- #words: #pages(name)]

Print at 100%, and not "to fit". This line must be 5 cm long: #box(line(length: 5cm))

#for remark in kit.remarks { par(remark) }
#if kit.fetch != () [== Also fetch
  #list(..kit.fetch)]

// The grid is centred and the backs are mirrored, so that the two sides line up.
#let (columns, rows) = kit.grid
#let sheet(cards, has-marks) = page(margin: 0mm, footer: none, {
  let (x0, y0) = ((paper-wide - columns * wide) / 2, (paper-high - rows * high) / 2)
  place(marked("cards"))
  for (n, card) in cards.enumerate() {
    if card == none { continue }
    let (x, y) = (x0 + calc.rem(n, columns) * wide, y0 + calc.quo(n, columns) * high)
    place(dx: x, dy: y, card)
    for (dx, dy) in if has-marks { ((x, y), (x + wide, y), (x, y + high), (x + wide, y + high)) } else { () } {
      place(dx: dx - 2mm, dy: dy, line(length: 4mm, stroke: thin))
      place(dx: dx, dy: dy - 2mm, line(length: 4mm, angle: 90deg, stroke: thin))
    }
  }
})
#if kit.has_backs { pagebreak(to: "odd") }
#for chunk in kit.cards.chunks(columns * rows) {
  sheet(chunk.map(n => faces.at(n)), true)
  if kit.has_backs {
    let padded = chunk.map(n => backs.at(n)) + (none,) * (columns * rows - chunk.len())
    sheet(padded.chunks(columns).map(row => row.rev()).flatten(), false)
  }
}

#if kit.board != none {
  let (board, (across, down)) = (kit.board, kit.tile.map(side => side * 1mm))
  let whole = image("board.svg", width: board.width * 1mm, height: board.height * 1mm)
  for row in range(board.rows) {
    for column in range(board.columns) {
      page(margin: 0mm, footer: none, {
        place(marked("board"))
        let edge = if board.rows * board.columns > 1 { (thickness: 0.3pt, paint: grey, dash: "dashed") }
        place(center + horizon, box(width: across, height: down, clip: true, stroke: edge, place(
          top + left, dx: -column * across, dy: -row * down,
          box(width: board.width * 1mm, height: board.height * 1mm, whole),
        )))
        let label = [Row #(row + 1) of #board.rows, column #(column + 1) of #board.columns]
        if edge != none { place(bottom + center, dy: -6mm, text(size: 7pt, fill: grey, label)) }
      })
    }
  }
}

#let token((label, owner, colour)) = box(width: 18mm, height: 18mm, {
  place(circle(radius: 8.2mm, stroke: if colour == none { 0.5pt + grey } else { 2.2pt + rgb(colour) }))
  let words = align(center)[#if owner != "" [#strong(owner) \ ]#label]
  place(dx: 1.7mm, dy: 1.7mm, box(width: 13mm, height: 13mm, align(center + horizon, context {
    let size = 7pt
    let fits(size) = (
      (label + " " + owner).split().all(word => measure(text(size: size, strong(word))).width <= 13mm)
        and measure(block(width: 13mm, text(size: size, words))).height <= 12mm
    )
    while size > 2pt and not fits(size) { size -= 0.5pt }
    text(size: size, words)
  })))
})
#if kit.tokens != () or kit.tracks != () { page({
  marked("tokens")
  if kit.tokens != () [== Tokens
    #par(leading: 0mm, kit.tokens.map(token).join(h(0mm)))]
  for (name, steps) in kit.tracks {
    heading(level: 3, name)
    par(leading: 0mm, steps.map(n => box(width: 17mm, height: 17mm, stroke: thin, align(center + horizon, str(n)))).join(h(0mm)))
  }
  marked("tokens")
}) }

#if kit.scores != none { page({
  marked("scores")
  heading(level: 2)[Score sheet]
  let seats = kit.scores.seats
  table(
    columns: (auto,) + (1fr,) * seats.len(), inset: 8pt, table.header([], ..seats.map(strong)),
    ..kit.scores.rows.map(row => (box(height: 1.2em, row),) + ([],) * seats.len()).flatten(),
  )
  marked("scores")
}) }

#if kit.book != none {
  pagebreak(weak: true)
  marked("rules")
  heading(level: 1)[Rules]
  for words in kit.book.introduction { par(words) }
  for (number, (title, paragraphs, guesses)) in kit.book.clauses.enumerate(start: 1) {
    heading(level: 3)[#number. #title]
    for words in paragraphs { par(words) }
    for words in guesses { par[#emph[Assumed:] #words] }
  }
  for (title, heads, cells) in kit.book.tables {
    heading(level: 3, title)
    set text(size: if heads.len() > 7 { 6.5pt } else { 8pt })
    table(columns: heads.len(), table.header(..heads.map(strong)), ..cells.flatten())
  }
  marked("rules")
}
