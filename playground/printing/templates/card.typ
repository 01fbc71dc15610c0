// A card's face and its back. All text is data, and is never read as markup.
#let kit = json(bytes(sys.inputs.kit))
#let (wide, high) = kit.card.map(side => side * 1mm)
#let margin = calc.min(4mm, wide / 14)
#let inner = wide - 2 * margin
#let grey = luma(90)

// Sets something in the largest type, down to a least, at which it fits a box.
#let fitted(name, body, words, height, largest, least) = context {
  let fits(size) = (
    words.all(word => measure(text(size: size, weight: "bold", word)).width <= inner)
      and measure(block(width: inner, text(size: size, body))).height <= height
  )
  let size = largest
  while size > least and not fits(size) { size -= 0.5pt }
  assert(fits(size), message: "TOO LONG: " + name)
  block(width: inner, height: height, text(size: size, body))
}

#let fact((label, value)) = box(
  stroke: 0.4pt + grey, radius: 0.4em, inset: (x: 0.4em, y: 0.35em),
  [#text(size: 0.8em, fill: grey, label)#if value != "" [ #strong(value)]],
)

#let face(card) = box(width: wide, height: high, inset: margin, {
  set par(leading: 0.55em, spacing: 0.8em)
  let (head, foot) = (high / 8, 3mm)
  let art = if card.art != none { high * 0.34 } else { 0mm }
  let body = {
    if card.facts != () { par(leading: 0.4em, card.facts.map(fact).join(" ")) }
    for (label, words) in card.texts { par[#if label != "" { text(fill: grey, label + ": ") }#words] }
  }
  let ink = if card.red { rgb("#c8232c") } else { black }
  let title = if card.index == none { card.name } else { card.index }
  fitted(card.name, align(horizon, text(fill: ink, strong(title))), card.longest.name, head, if card.index == none { 15pt } else { 22pt }, 5pt)
  let rule = if card.colour == none { 0.4pt + grey } else { 3pt + rgb(card.colour) }
  place(top, dy: head + 0.8mm, line(length: 100%, stroke: rule))
  if card.art != none { place(top, dy: head + 2mm, image(card.art, width: 100%, height: art, fit: "contain")) }
  let room = high - 2 * margin - head - art - foot - 3.5mm
  if card.index != none and card.facts == () and card.texts == () {
    place(center + horizon, text(size: wide / 3, fill: ink, card.index))
  } else {
    place(top, dy: head + art + 3mm, fitted(card.name, body, card.longest.text, room, 12pt, 4.5pt))
  }
  let named = if card.index == none { "" } else { card.name + " · " }
  place(bottom + right, text(size: 5.5pt, fill: grey, named + "v. " + card.mark))
})

#let back(card) = box(width: wide, height: high, inset: margin, {
  if card.back_art != none {
    image(card.back_art, width: 100%, height: 100%, fit: "cover")
  } else {
    place(rect(width: 100%, height: 100%, radius: 3mm, stroke: 0.6pt + grey))
    let words = align(center + horizon, strong(card.back))
    fitted(card.name, words, card.longest.back, high - 2 * margin, 18pt, 5pt)
  }
})

#let faces = kit.faces.map(face)
#let backs = kit.faces.map(back)
