import pytest


@pytest.fixture
def phone(page):
    page.set_viewport_size({"width": 390, "height": 800})
    return page
