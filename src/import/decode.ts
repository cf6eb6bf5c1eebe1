/** A file's text, read as UTF-8. Other encodings are recognized and refused on import. */
export const readText = (blob: Blob): Promise<string> => blob.text();
