// Drives the stock Firefox for other_browsers.py: a JSON line in is `[command, ...arguments]`, and
// a JSON line out is `{value}` or `{error}`.

import { createInterface } from "node:readline";
import puppeteer from "puppeteer-core";

const browser = await puppeteer.launch({
  browser: "firefox",
  executablePath: process.argv[2],
  // Nothing but loopback is reached.
  extraPrefsFirefox: {
    "network.dns.disabled": true,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": false,
    "network.connectivity-service.enabled": false,
    "dom.push.connection.enabled": false,
    "toolkit.telemetry.enabled": false,
    "app.update.enabled": false,
  },
});
const page = await browser.newPage();
await page.setViewport({ width: 360, height: 640 });

const commands = {
  goto: (address) => page.goto(address).then(() => null),
  evaluate: (expression) => page.evaluate(expression),
  click: (selector) => page.click(selector),
  picture: (path) => page.screenshot({ path }).then(() => null),
};
for await (const line of createInterface({ input: process.stdin })) {
  const [command, ...values] = JSON.parse(line);
  const answer = await commands[command](...values).then(
    (value) => ({ value: value ?? null }),
    (error) => ({ error: error.message }),
  );
  console.log(JSON.stringify(answer));
}
await browser.close();
