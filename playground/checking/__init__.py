"""Finding a beginner's mistakes: `source` reads the rules, and `inspector` watches them play."""
