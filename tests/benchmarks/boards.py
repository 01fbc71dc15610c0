from playground import boards
from tests.benchmarks.harness import benchmark, seconds


@benchmark("A 1,000-cell board, all six analyses drawn", "s", at_most=3)
def analysing():
    assert boards.analyse("grid5")._repr_html_()  # Loads the libraries.
    kinds = {"potatoes": boards.potato_board(1000), "grid": boards.square_board(40, 25)}
    times = {
        k: seconds(lambda b=board: boards.analyse(b)._repr_html_()) for k, board in kinds.items()
    }
    return max(times.values()), ", ".join(f"{kind} {time:.2f} s" for kind, time in times.items())
