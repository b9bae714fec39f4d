"""A person at a browser, with real keys and clicks."""

from selenium.common.exceptions import StaleElementReferenceException, TimeoutException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.choice_stories import SETTLE

WAIT_SECONDS = 30
READ = """return [...document.querySelectorAll(arguments[0])]
  .filter((node) => node.checkVisibility()).map((node) => node.innerText).join("\\n")"""
HELD = "return [...new FormData(document.querySelector(arguments[0]))]"


class Reader:
    def __init__(self, driver):
        self.driver = driver
        self.run = driver.execute_script
        self.go, self.back, self.reload = driver.get, driver.back, driver.refresh

    def until(self, read, is_wanted=bool):
        ignored = [StaleElementReferenceException]
        try:
            WebDriverWait(self.driver, WAIT_SECONDS, 0.05, ignored).until(
                lambda _: is_wanted(read())
            )
        except TimeoutException:
            raise AssertionError(f"It stayed at {read()!r}.") from None
        return read()

    def open(self, url):
        # Otherwise a URL that differs only in its fragment would not load the page anew.
        self.driver.get("about:blank")
        self.driver.get(url)

    def settle(self):
        self.driver.execute_async_script(f"({SETTLE})(arguments[0])")

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector):
        node = self.until(lambda: self.all(selector))[0]
        # A driver's own scrolling may leave it under the theme's header.
        self.run("arguments[0].scrollIntoView({ block: 'center', behavior: 'instant' })", node)
        return node

    def click(self, selector):
        self.find(selector).click()

    def tick(self, name, value):
        self.click(f'label:has([name="{name}"][value="{value}"])')

    def type(self, name, *keys):
        field = self.find(f'webmcp-form [name="{name}"]')
        field.click()
        field.send_keys(*keys)

    def choose(self, name, value):
        Select(self.find(f'select[name="{name}"]')).select_by_value(value)

    def submit(self, tool):
        self.click(f"#webmcp-{tool} [type=submit]")

    def text(self, selector):
        # Firefox gives nothing while it leaves a page.
        return self.run(READ, selector) or ""

    def sees(self, selector, text):
        self.until(lambda: self.text(selector), lambda seen: text in seen)

    def holds(self, tool, /, **values):
        """The form's filled fields are these, and no others."""

        def held():
            return {name: text for name, text in self.run(HELD, f"[toolname={tool}]") if text}

        self.until(held, lambda now: now == values)
