import { useMemo, useState } from "react";
import { RedactCheck } from "./RedactCheck";
import { TextOutput, type TextOutputProps } from "./TextOutput";
import { useClean } from "./use-clean";

/** Text for an agent, which stays as it was unless the user asks. */
export function FaithfulOutput({ text, fileName, mediaType }: TextOutputProps) {
  const [redacts, setRedacts] = useState(false);
  const [withoutKeys, redact] = [useClean(false), useClean(true)];
  const faithful = useMemo(() => withoutKeys(text), [withoutKeys, text]);
  const redacted = useMemo(() => redact(text), [redact, text]);
  return (
    <>
      <div className="row wrap">
        <RedactCheck checked={redacts} onChange={setRedacts} />
        {!redacts && redacted !== faithful && (
          <span className="alert">This export holds likely secrets or personal details.</span>
        )}
        {faithful !== text && <span className="note">Your API key is replaced by [key].</span>}
      </div>
      <TextOutput text={redacts ? redacted : faithful} fileName={fileName} mediaType={mediaType} />
    </>
  );
}
