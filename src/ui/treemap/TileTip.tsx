import { exact } from "../../transcript/numbers";
import { fateText } from "../../transcript/view";
import { ShadeLabel } from "../common/shades";
import type { Tile } from "./tiles";

const WIDTH = 280;

const FIXED_PARTS: Record<string, string> = {
  "sent, not logged":
    "What the reported usage leaves over: a system prompt, tools or earlier history that the log does not hold.",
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
        {shade && <ShadeLabel shade={shade}>{source?.isGuess ? fateText(source) : shade}</ShadeLabel>}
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
