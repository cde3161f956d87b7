"""Clicks, taps and key strokes that carry their own time, so that a busy machine cannot stretch a pair of them."""

import asyncio
import time

LATENCY = 150
IDLE = ".match:not(.sending)"
# Of the finger's second tap from its first, in pixels.
DRIFT = 6


class Hand:
    """Works one page with a mouse, a finger or the Enter key."""

    def __init__(self, page, session, means):
        self.page, self.session, self.means = page, session, means
        self._spot, self._at = None, None

    @classmethod
    async def on(cls, page, means="mouse", latency=LATENCY):
        hand = cls(page, await page.context.new_cdp_session(page), means)
        await hand.session.send("Network.enable")
        await hand.slow_down(latency)
        return hand

    async def slow_down(self, latency):
        conditions = {"offline": False, "latency": latency, "downloadThroughput": -1, "uploadThroughput": -1}
        await self.session.send("Network.emulateNetworkConditions", conditions)

    async def aim(self, target):
        await target.hover()
        box = await target.bounding_box()
        self._spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        if self.means == "key":
            # Any key, as the Tab that leads here would, tells the page that the keyboard is in use.
            await self.page.keyboard.press("Shift")
            await target.focus()
        self._at = time.time()

    async def first(self, target):
        await self.aim(target)
        await self._strike(self._spot, self._at)

    async def again(self, milliseconds, held=False):
        """It was made that long after the one before, however late the page gets it."""
        self._at += milliseconds / 1000
        await asyncio.sleep(self._at - time.time())
        drift = DRIFT if self.means == "finger" else 0
        await self._strike(self._spot | {"x": self._spot["x"] + drift}, self._at, held)

    async def twice(self, target, milliseconds):
        """The second does not wait for the page to take the first."""
        await self.aim(target)
        await asyncio.gather(self._strike(self._spot, self._at), self.again(milliseconds))

    async def _strike(self, spot, at, held=False):
        if self.means == "mouse":
            # Each counts as a first click, as on a system whose limit for a double click is short.
            click = spot | {"button": "left", "clickCount": 1}
            method, events = "Mouse", [click | {"type": "mousePressed"}, click | {"type": "mouseReleased"}]
        elif self.means == "finger":
            down = {"type": "touchStart", "touchPoints": [spot]}
            method, events = "Touch", [down, {"type": "touchEnd", "touchPoints": []}]
        else:
            key = {"key": "Enter", "code": "Enter", "windowsVirtualKeyCode": 13}
            method, events = (
                "Key",
                [key | {"type": "keyDown", "text": "\r", "autoRepeat": held}, key | {"type": "keyUp"}],
            )
        stamped = [event | {"timestamp": at} for event in events]
        await asyncio.gather(*(self.session.send(f"Input.dispatch{method}Event", event) for event in stamped))
