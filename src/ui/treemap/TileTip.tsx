import { exact } from "../../transcript/numbers";
import { ShadeLabel } from "../common/shades";
import type { Tile } from "./tiles";

const WIDTH = 280;

const FIXED_PARTS: Record<string, string> = {
  "not in the log": "Estimated from the reported usage: the system prompt and tool schemas that the log leaves out.",
  overhead: "A policy setting that stands for what the log leaves out.",
};

export function TileTip({ tile: { source, label, figure, shade }, x, y }: { tile: Tile; x: number; y: number }) {
  return (
    <div
      role="tooltip"
      className="card tile-tip"
      style={{ left: Math.min(x + 14, innerWidth - WIDTH - 8), top: y + 16, width: WIDTH }}
    >
      <b className="clamp">
        {source?.number && `${source.number} · `}
        {label}
      </b>
      <div className="row">
        {shade && <ShadeLabel shade={shade} />}
        <span className="push figure">
          {source ? `${exact(source.size)} tokens, ${exact(source.sent)} sent` : figure}
        </span>
      </div>
      <p className="note">{source?.row.preview ?? FIXED_PARTS[label] ?? "Sent with every call."}</p>
    </div>
  );
}
