/** A fault in what the user supplied. Its message is shown as it is, so it names the cause and the way out. */
export class InputError extends Error {
  override name = "InputError";
}
