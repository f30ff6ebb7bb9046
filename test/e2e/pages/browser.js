import { findProgram } from '@shellgate/test-support/needs';
import { chromium, firefox } from 'playwright-core';

/** Firefox asks its makers' services for several things at each start. */
const QUIET_FIREFOX = {
  'network.proxy.type': 0,
  'network.dns.disabled': true,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
};

/** The system's own `chromium` or `firefox-esr`, headless. Playwright drives an unpatched Firefox over WebDriver BiDi. */
export function launchBrowser(program = 'chromium') {
  const executablePath = findProgram(program);
  return program === 'chromium'
    ? chromium.launch({
        executablePath,
        args: ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'],
        ignoreDefaultArgs: ['--hide-scrollbars'],
      })
    : firefox.launch({ executablePath, channel: 'moz-firefox', firefoxUserPrefs: QUIET_FIREFOX });
}
