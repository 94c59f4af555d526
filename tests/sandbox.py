"""Drives the browser sandbox as a person would, in the system's Chromium."""

import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
PHONE = {"width": 360, "height": 740}


class Sandbox:
    def __init__(self, page):
        self.page = page
        self.composer = page.locator("#channel-composer-input")
        self.messages = page.locator("#channel-message-list")

    async def shows(self, text):
        await expect(self.messages).to_contain_text(text, timeout=15_000)
        await expect(self.page.locator("#preview-app")).to_have_attribute("aria-busy", "false")

    async def say(self, text):
        await self.composer.fill(text)
        await self.composer.press("Enter")

    async def slash(self, command):
        await self.composer.fill(f"/{command}")
        await self.page.get_by_role("option").filter(has_text=f"/{command}").first.click()
        await self.page.get_by_role("button", name="Send", exact=True).click()

    async def click(self, label):
        await self.messages.get_by_role("button", name=label, exact=True).last.click()

    async def submit(self, text):
        form = self.page.locator("#modal-root")
        await form.get_by_role("textbox").fill(text)
        await form.get_by_role("button", name="Submit").click()

    async def outcome(self):
        """What the page itself says of the last action."""
        return await self.page.get_by_role("banner").get_by_role("status").inner_text()

    async def become(self, name):
        picker = self.page.locator("#viewer-picker")
        await picker.select_option(await picker.locator("option", has_text=name).get_attribute("value"))


@asynccontextmanager
async def open_sandbox(url, viewport=PHONE):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM)
        page = await browser.new_page(viewport=viewport, device_scale_factor=2)
        await page.goto(url)
        yield Sandbox(page)
