import { exact } from "../../transcript/numbers";
import { ShadeLabel } from "../common/shades";
import type { Tile } from "./tiles";

const WIDTH = 280;

const FIXED_PARTS: Record<string, string> = {
  "not in the log": "Estimated from the reported usage: the system prompt and tool schemas that the log leaves out.",
  overhead: "A policy setting that stands for what the log leaves out.",
};

export function TileTip({ tile, x, y }: { tile: Tile; x: number; y: number }) {
  const { source, members = [], label, figure, shade } = tile;
  const single = members.length === 1 ? source : undefined;
  return (
    <div
      role="tooltip"
      className="card tile-tip"
      style={{ left: Math.min(x + 14, innerWidth - WIDTH - 8), top: y + 16, width: WIDTH }}
    >
      <b className="clamp">
        {single?.number && `${single.number} · `}
        {label}
      </b>
      <div className="row">
        {shade && <ShadeLabel shade={shade} />}
        <span className="push figure">
          {single ? `${exact(single.size)} tokens, ${exact(single.sent)} sent` : figure}
        </span>
      </div>
      <p className="note">
        {members.length > 1 && "Too small to draw one by one. The largest: "}
        {source?.row.preview ?? FIXED_PARTS[label] ?? "Sent with every call."}
      </p>
    </div>
  );
}
