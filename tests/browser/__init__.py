"""A package, so that these tests share one browser and Playwright's event loop ends with them."""
