/** Pastes over the text editor that is showing. Typing would also bring its closing brackets and indents. */
export async function replaceText(page, text: string): Promise<void> {
  await page.locator('.editor-instance .view-lines').click();
  await page.keyboard.press('ControlOrMeta+A');
  await page.evaluate((pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', pasted);
    document.activeElement.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
  }, text);
}
