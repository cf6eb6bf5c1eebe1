import type { CSSProperties, ReactNode } from "react";
import { NumberField, type NumberFieldProps } from "./NumberField";

interface SliderProps extends NumberFieldProps {
  /** The values it snaps to, in order. Any other can be typed. */
  stops: readonly number[];
  /** Shown ahead of the value. */
  aside?: ReactNode;
}

export function Slider({ stops, aside, ...field }: SliderProps) {
  const last = stops.length - 1;
  const found = stops.findIndex((stop) => stop >= field.value);
  const position = found < 0 ? last : found;
  return (
    <div className="slider">
      <div className="row">
        <span className="clamp">{field.label}</span>
        <span className="push muted figure">{aside}</span>
        <NumberField {...field} />
      </div>
      <input
        type="range"
        aria-label={field.label}
        aria-valuetext={field.notation === "percent" ? `${Math.round(field.value * 100)}%` : String(field.value)}
        max={last}
        value={position}
        style={{ "--filled": `${(100 * position) / Math.max(1, last)}%` } as CSSProperties}
        onChange={({ target }) => field.onChange(stops[target.valueAsNumber] ?? field.value)}
      />
    </div>
  );
}
