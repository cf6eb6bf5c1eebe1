import { Check } from "../common/Check";

export const RedactCheck = (props: { checked: boolean; onChange(checked: boolean): void }) => (
  <Check {...props}>Redact likely secrets, e-mail addresses and home paths</Check>
);
