// Cards edge to edge, in the grid that virtual tabletops import: a page of faces, then their backs.
#import "card.typ": *
#set text(font: "DejaVu Sans")
#for sheet in kit.sheets {
  set page(width: sheet.columns * wide, height: sheet.rows * high, margin: 0mm, fill: white)
  for side in (faces, backs) {
    page(grid(columns: sheet.columns, ..sheet.cards.map(n => side.at(n))))
  }
}
