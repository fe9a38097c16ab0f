/** A few characters that stand for a text. The page has the English already, so its first strings come under these. */
export const shortKey = (text: string) =>
  [...text].reduce((sum, letter) => (sum * 131 + letter.charCodeAt(0)) % 60_466_169, 0).toString(36);
