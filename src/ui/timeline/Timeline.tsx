import "./timeline.css";
import { type PointerEvent, useState } from "react";
import { stepTitle } from "../../analysis/step-words";
import { goToCall, useChoices } from "../../store/choices";
import { at } from "../../transcript/lists";
import { brief } from "../../transcript/numbers";
import { useOutline, useSceneField } from "../common/use-scene";
import { useSize } from "../common/use-size";
import { TimelineLifeline } from "../trace/Lifeline";
import { TimelineChart } from "./TimelineChart";
import { Transport } from "./Transport";

/** A pointer this many pixels from an event lands on it. */
const SNAP = 4;
const MOST_TOPICS = 150;

export function Timeline() {
  const run = useSceneField("run");
  const { reported, topicCalls } = useOutline();
  const call = useChoices((choices) => choices.call);
  const [hovered, setHovered] = useState<number>();
  const [size, frame] = useSize();
  const last = run.tokens.length;
  const shareOf = (call: number) => (call - 1) / Math.max(1, last - 1);

  const track = (pointer: PointerEvent<HTMLElement>) => {
    const { left, width } = pointer.currentTarget.getBoundingClientRect();
    const x = Math.max(0, Math.min(width, pointer.clientX - left));
    const under = Math.round(1 + (x / width) * (last - 1));
    const isNear = (event: { call: number }) => Math.abs(shareOf(event.call) * width - x) <= SNAP;
    const landing = (run.events.find((event) => event.call === under) ?? run.events.find(isNear))?.call ?? under;
    setHovered(landing);
    if (pointer.type === "pointerdown") pointer.currentTarget.setPointerCapture(pointer.pointerId);
    if (pointer.buttons === 1) goToCall(landing);
  };
  const hoveredEvent = run.events.find((event) => event.call === hovered);

  return (
    <section aria-label="Timeline">
      <div ref={frame} className="timeline">
        <TimelineChart run={run} reported={reported} {...size} />
        <div
          className="timeline-track"
          role="slider"
          tabIndex={0}
          aria-label="Call"
          aria-valuemin={1}
          aria-valuemax={last}
          aria-valuenow={call}
          onPointerDown={track}
          onPointerMove={track}
          onPointerLeave={() => setHovered(undefined)}
        >
          {topicCalls.slice(0, MOST_TOPICS).map((topic) => (
            <div key={topic} className="timeline-topic" style={{ left: `${100 * shareOf(topic)}%` }} />
          ))}
          <div className="timeline-cursor" style={{ left: `${100 * shareOf(call)}%` }} />
          {hovered !== undefined && (
            <div className="timeline-hover" style={{ left: `${100 * shareOf(hovered)}%` }}>
              <span style={shareOf(hovered) > 0.6 ? { right: 6 } : { left: 6 }}>
                Call {hovered} · {run.estimated && "≈"}
                {brief(at(run.tokens, hovered - 1))}
                {hoveredEvent && ` · ${stepTitle(hoveredEvent)}`}
                {topicCalls.includes(hovered) && " · new topic"}
              </span>
            </div>
          )}
        </div>
      </div>
      <TimelineLifeline />
      <Transport />
    </section>
  );
}
