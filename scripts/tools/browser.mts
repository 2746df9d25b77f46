import { existsSync } from 'node:fs';
import { type Browser, chromium } from 'playwright-core';
import { aptInstall, findProgram } from './programs.mts';

/** The tests talk to the loopback address and nothing else. */
const OFFLINE = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

function findBrowser(): string | undefined {
  const others = [
    chromium.executablePath(),
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  ];
  return findProgram('google-chrome', 'chromium', 'chromium-browser') ?? others.find(existsSync);
}

/** A Chromium to show code-server in. Only root gets one installed unasked. */
export function requireBrowser(): string {
  const browser = findBrowser() ?? (aptInstall(['chromium']) ? findBrowser() : undefined);
  if (!browser) {
    throw new Error(
      'The editor tests need Chromium. Install it with `sudo apt-get install chromium` or ' +
        '`npx playwright-core install chromium`, and run them again.',
    );
  }
  return browser;
}

export function launchBrowser(): Promise<Browser> {
  return chromium.launch({ executablePath: requireBrowser(), args: OFFLINE });
}
