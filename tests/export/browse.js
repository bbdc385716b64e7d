// Opens an exported page in Chromium, runs each step in it, and saves a picture after each.
const { chromium } = require("playwright-core");
const fs = require("fs");
const path = require("path");
const url = require("url");

const job = JSON.parse(fs.readFileSync(0, "utf8"));
const three = path.join(path.dirname(require.resolve("three")), "..");

(async () => {
  const browser = await chromium.launch({
    executablePath: job.chromium,
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-background-networking"],
  });
  const page = await browser.newPage({ viewport: { width: job.size[0], height: job.size[1] } });
  const complaints = [];
  page.on("pageerror", (error) => complaints.push(String(error)));
  page.on("console", (message) => {
    // The driver remarks on the test's own reading of pixels.
    if (["error", "warning"].includes(message.type()) && !message.text().includes("ReadPixels")) {
      complaints.push(message.text());
    }
  });
  await page.route(/^https?:/, (route) => {
    const [, version, file] = route.request().url().match(/three@([\d.]+)\/(.*)/);
    if (version !== require(path.join(three, "package.json")).version) complaints.push(`three ${version}`);
    route.fulfill({ path: path.join(three, file), headers: { "access-control-allow-origin": "*" } });
  });
  await page.goto(url.pathToFileURL(job.page).href);
  await page.waitForFunction("window.viewer", null, { timeout: 60000 }).catch((error) => complaints.push(String(error)));
  for (const [number, step] of complaints.length ? [] : job.steps.entries()) {
    const picture = await page.evaluate(`(() => {
      const { THREE, renderer, scene, fields, grounds, draw } = viewer, [field] = fields;
      let seconds = ${job.seconds};
      renderer.setAnimationLoop(null);
      if (!${job.staged}) { scene.background = null; scene.remove(...grounds); }
      ${step};
      draw(seconds);
      return renderer.domElement.toDataURL();
    })()`);
    fs.writeFileSync(path.join(job.out, `web${number}.png`), picture.split(",")[1], "base64");
  }
  console.log(JSON.stringify({ complaints, title: await page.title() }));
  await browser.close();
})();
