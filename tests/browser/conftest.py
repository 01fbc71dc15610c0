import os

import pytest

from tests.browser.lab import CHROMIUM, chromium, running_lab


@pytest.fixture(scope="package")
def lab(tmp_path_factory):
    if CHROMIUM is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on the PATH")
    with chromium() as browser, running_lab(tmp_path_factory.mktemp("lab"), "work", browser) as lab:
        yield lab
