export type ImageSource = { mediaType: string; base64: string } | { address: string };

const DATA_URL_HEAD = /^data:(image\/(?:png|jpeg|gif|webp));base64,(?=.)/;

/** Where a provider can read an image from: a web address, or data of a type that OpenAI and Anthropic take. */
export function imageSourceOf(url: string): ImageSource | undefined {
  const [head, mediaType] = DATA_URL_HEAD.exec(url) ?? [];
  if (head && mediaType) return { mediaType, base64: url.slice(head.length) };
  return /^https?:\/\//.test(url) ? { address: url } : undefined;
}

export const isCommonImage = (url: string): boolean => imageSourceOf(url) !== undefined;
