"""What games give: samples, figures with their intervals, and ways to show them."""
