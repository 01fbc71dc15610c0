"""One pass through the rules, and what is made of it: matches, stories, views and worlds."""
