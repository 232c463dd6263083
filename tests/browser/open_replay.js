import { launchChromium } from "./chromium.js";

// Runs in the page. The board names its step once it has drawn it, and the timer fires after that is painted.
function noteFirstFrame() {
  window.firstFrame = new Promise((resolve) => {
    const watch = () =>
      document.querySelector(".board [data-step]")
        ? setTimeout(() => resolve(performance.now()))
        : requestAnimationFrame(watch);
    requestAnimationFrame(watch);
    setTimeout(() => resolve(null), 60_000);
  });
}

const [url, match] = process.argv.slice(2);
const browser = await launchChromium();
try {
  const page = await browser.newPage();
  // A user's browser is already running, so starting its processes is no part of the time.
  await page.goto(`${url}/api/v1/server`);
  await page.waitForTimeout(1500);
  await page.addInitScript(noteFirstFrame);
  await page.goto(`${url}/#/matches/${match}`, { waitUntil: "commit" });
  const milliseconds = await page.evaluate(() => window.firstFrame);
  if (milliseconds === null) throw new Error(`no frame was drawn: ${await page.innerText("main")}`);
  console.log(milliseconds.toFixed(0));
} finally {
  await browser.close();
}
