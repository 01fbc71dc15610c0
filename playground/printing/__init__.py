"""A kit to print and cut out, from the rules alone. typst sets it."""
