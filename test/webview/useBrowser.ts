import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchBrowser } from '../../scripts/editor/browser';
import { openInBrowser } from './browserPanel';

/** One browser for a test file. Gives a function that opens a join in it, for a test that fails on any error in the page. */
export function useBrowser() {
  let browser;
  beforeAll(async () => void (browser = await launchBrowser()));
  afterAll(() => browser.close());
  return async (join, options) => {
    const { page, panel, errors, close } = await openInBrowser(browser, join, { reducedMotion: 'reduce', ...options });
    onTestFinished(async () => {
      await close();
      expect(errors).toEqual([]);
    });
    await page.locator('.caption').waitFor();
    return { page, panel };
  };
}
