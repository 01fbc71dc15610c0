import os

os.environ["TQDM_DISABLE"] = "1"  # A progress bar would differ from run to run.


def pytest_addoption(parser):
    parser.addoption("--accept", action="store_true", help="rewrite the stored playthroughs")
