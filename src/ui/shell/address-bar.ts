import { openAddress } from "../../store/file";

/** `ctxscope FILE` names its file in the fragment, which no server sees. */
export function openFromAddressBar(): void {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const secret = fragment.get("file");
  if (secret && /^[0-9a-f]+$/.test(secret)) openAddress(fragment.get("name") ?? "transcript", `files/${secret}`);
}
