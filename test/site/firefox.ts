import { type Browser, launch } from "puppeteer-core";
import { findProgram } from "./required-programs.ts";

export const firefoxPath = findProgram("FIREFOX_PATH", ["firefox-esr", "firefox"]);

/** No background requests and no telemetry. Puppeteer's profile already stops updates and Safe Browsing. */
const OFFLINE = {
  // The site is served at a numeric address, so whatever the other settings miss cannot find its host.
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "app.normandy.enabled": false,
  "browser.region.network.url": "",
  "browser.topsites.contile.enabled": false,
  "dom.push.connection.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "datareporting.usage.uploadEnabled": false,
  "telemetry.fog.test.localhost_port": -1,
  "toolkit.telemetry.enabled": false,
  "toolkit.telemetry.unified": false,
  "toolkit.telemetry.server": "",
};

/** Playwright drives only its own build of Firefox. Puppeteer drives the installed one, by WebDriver BiDi. */
export const launchFirefox = (): Promise<Browser> =>
  launch({
    browser: "firefox",
    executablePath: firefoxPath,
    extraPrefsFirefox: OFFLINE,
    defaultViewport: { width: 1280, height: 900 },
    env: { ...process.env, MOZ_CRASHREPORTER_DISABLE: "1", MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" },
    timeout: 120_000,
  });
