import { sectionsIn } from "../../summarize/sections";
import { Marked } from "../common/Marked";

/** A structured summary or task state, shown as its sections. */
export const Digest = ({ text, pattern }: { text: string; pattern?: RegExp }) => (
  <div className="card stack part">
    <p className="note">{text.slice(0, text.indexOf("\n"))}</p>
    {sectionsIn(text).map(({ heading, entries }) => (
      <div key={heading}>
        <h3 className="part-label">
          {heading} {entries.length === 0 && <span className="alert">empty</span>}
        </h3>
        <ul className="digest-entries">
          {[...new Set(entries)].map((entry) => (
            <li key={entry}>
              <Marked text={entry} pattern={pattern} />
            </li>
          ))}
        </ul>
      </div>
    ))}
  </div>
);

/** Its first line is the marker, and its second the first heading. */
export const isStructured = (text: string): boolean => /^\[.*\n## /.test(text);
