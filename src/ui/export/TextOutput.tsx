import "./export.css";
import { useState } from "react";
import { notifyAs } from "../../store/notice";
import { headOf } from "../../transcript/text";
import { download } from "../common/download";

const PREVIEW_LENGTH = 20_000;

interface TextOutputProps {
  text: string;
  fileName: string;
  mediaType: string;
}

/** A preview of some text, to copy or download whole. */
export function TextOutput({ text, fileName, mediaType }: TextOutputProps) {
  const [copied, setCopied] = useState<string>();
  const copy = async () => {
    await navigator.clipboard.writeText(text);
    setCopied(text);
  };
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <pre className="card text export-preview" tabIndex={0}>
        {headOf(text, PREVIEW_LENGTH)}
      </pre>
      <div className="row">
        {text.length > PREVIEW_LENGTH && <span className="note">The preview shows only the start.</span>}
        <button type="button" className="button push" onClick={() => copy().catch(notifyAs("Could not copy"))}>
          {copied === text ? "Copied" : "Copy"}
        </button>
        <button type="button" className="button primary" onClick={() => download(fileName, text, mediaType)}>
          Download
        </button>
      </div>
    </>
  );
}
