// Writes the README's picture.

import { chromium } from "playwright-core";
import { chromiumPath } from "../../../tests/chromium-path.mjs";

const browser = await chromium.launch({ executablePath: chromiumPath() });
const page = await browser.newPage({ viewport: { width: 1200, height: 740 } });
await page.goto(new URL("../dist/index.html", import.meta.url).href);
await page.locator(".deciding-rule").waitFor();
await page.screenshot({ path: "../../docs/playground.png" });
await browser.close();
