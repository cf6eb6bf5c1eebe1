/** A policy in another system's terms. */
export interface Configuration {
  text: string;
  /** Everything in the policy that is dropped or approximated. */
  gaps: string[];
  /** Defaults and look-alike settings that the text steers clear of. */
  traps: string[];
}
