import "./gauge.css";
import { Bar, BarChart, XAxis, YAxis } from "recharts";
import { amountOf } from "../../policy/size";
import type { RunAtCall } from "../../store/scene";
import { brief, exact } from "../../transcript/numbers";
import type { RunSummary } from "../../worker/scene";
import { colourOf, type Shade, shadeOf } from "../common/shades";
import { useScene } from "../common/use-scene";
import { useSize } from "../common/use-size";
import { GaugeHeading } from "./GaugeHeading";

const SENT_SHADES = ["fixed", "pinned", "summary", "compacted", "clipped", "kept"] as const;
const HEIGHT = 18;
const NO_MARGIN = { top: 0, right: 0, bottom: 0, left: 0 };

/** Marks closer than this share of the width share one label. */
const LABEL_GAP = 0.1;

function tokensByShade({ run, view }: RunAtCall): Partial<Record<Shade, number>> {
  const tokens: Partial<Record<Shade, number>> = { fixed: run.fixed + view.unlogged };
  for (const row of view.rows) tokens[shadeOf(row)] = (tokens[shadeOf(row)] ?? 0) + row.sent;
  return tokens;
}

export function thresholdsOf({ policy, budget }: RunSummary): { name: string; tokens: number }[] {
  const own = (["target", "trigger"] as const).flatMap((name) => {
    const size = policy?.ladder.some((rung) => rung.enabled && !rung[name]) ? policy[name] : undefined;
    const amount = size && size.unit !== "every" && size.unit !== "calls" && amountOf(size, budget);
    return amount && amount.unit === "tokens" ? [{ name, tokens: amount.value }] : [];
  });
  return [...own, { name: policy ? "budget" : "limit", tokens: budget }].sort((a, b) => a.tokens - b.tokens);
}

function labelsOf(thresholds: ReturnType<typeof thresholdsOf>, span: number) {
  const labels: typeof thresholds = [];
  for (const { name, tokens } of thresholds) {
    const last = labels.at(-1);
    if (last && tokens - last.tokens < span * LABEL_GAP) last.name += `, ${name}`;
    else labels.push({ name, tokens });
  }
  return labels;
}

export const spanOf = ({ run, view, measured }: RunAtCall): number => Math.max(run.limit, measured, view.tokens);

interface GaugeBarProps {
  scene: RunAtCall;
  label: string;
  /** The tokens that the whole width stands for. */
  span?: number;
}

export function GaugeBar({ scene, label, span = spanOf(scene) }: GaugeBarProps) {
  const [{ width }, frame] = useSize();
  const { run, view, measured } = scene;
  const at = (tokens: number) => `${(100 * tokens) / span}%`;
  const tokens = tokensByShade(scene);
  const thresholds = thresholdsOf(run).filter((threshold) => threshold.tokens <= span);
  const breakdown = SENT_SHADES.flatMap((shade) => (tokens[shade] ? [`${shade} ${exact(tokens[shade])}`] : []));

  return (
    <>
      {/* biome-ignore lint/a11y/useSemanticElements: a <meter> cannot draw segments */}
      <div
        ref={frame}
        className="gauge"
        role="meter"
        aria-label={label}
        aria-valuenow={view.tokens}
        aria-valuemin={0}
        aria-valuemax={Math.max(run.budget, view.tokens)}
        aria-valuetext={`${exact(view.tokens)} of ${exact(run.budget)} tokens`}
        title={breakdown.join(" · ")}
      >
        {run.reserve > 0 && (
          <div className="gauge-reserve" style={{ left: at(run.budget), width: at(run.reserve) }}>
            {(width * run.reserve) / span > 52 && "reserve"}
          </div>
        )}
        {measured > view.tokens && (
          <div className="gauge-freed" style={{ left: at(view.tokens), width: at(measured - view.tokens) }} />
        )}
        <BarChart
          width={width}
          height={HEIGHT}
          layout="vertical"
          data={[tokens]}
          margin={NO_MARGIN}
          barCategoryGap={0}
          accessibilityLayer={false}
        >
          <XAxis type="number" domain={[0, span]} allowDataOverflow hide />
          <YAxis type="category" hide />
          {SENT_SHADES.map((shade) => (
            <Bar
              key={shade}
              dataKey={shade}
              stackId="view"
              fill={`var(${colourOf(shade)})`}
              isAnimationActive={false}
            />
          ))}
        </BarChart>
        {thresholds.map(({ name, tokens }) => (
          <div key={name} className="gauge-mark" style={{ left: at(tokens) }} />
        ))}
      </div>
      <div className="gauge-labels note">
        {labelsOf(thresholds, span).map(({ name, tokens }) => (
          <span
            key={name}
            style={{
              left: at(tokens),
              translate: tokens > span * 0.93 ? "-100%" : tokens < span * 0.04 ? "0" : "-50%",
            }}
          >
            {name === "limit" ? `limit ${brief(tokens)}` : name}
          </span>
        ))}
      </div>
    </>
  );
}

export function Gauge() {
  return (
    <section aria-label="Budget">
      <GaugeHeading />
      <GaugeBar scene={useScene()} label="Tokens in view" />
    </section>
  );
}
