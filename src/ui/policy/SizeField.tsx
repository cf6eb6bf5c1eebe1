import type { Size } from "../../policy/size";
import { counted, percent } from "../../transcript/numbers";
import { NumberField } from "../common/NumberField";

/** Where a value starts when its unit changes. */
const USUAL: Record<Size["unit"], number> = {
  fraction: 0.25,
  tokens: 4000,
  messages: 10,
  results: 3,
  rounds: 3,
  turns: 2,
};

export const sizeText = ({ unit, value }: Size): string =>
  unit === "fraction" ? `${percent(value)} of budget` : counted(value, unit.slice(0, -1));

interface SizeFieldProps {
  label: string;
  units: Size["unit"][];
  size: Size;
  onChange(size: Size): void;
}

export function SizeField({ label, units, size: { unit, value }, onChange }: SizeFieldProps) {
  const range = unit === "fraction" ? ({ notation: "percent", max: 1 } as const) : {};
  const pick = (unit: Size["unit"]) => onChange({ unit, value: USUAL[unit] });
  return (
    <div className="setting">
      {label}
      <span className="row size-field">
        <NumberField label={label} {...range} value={value} onChange={(value) => onChange({ unit, value })} />
        <select
          className="small"
          aria-label={`${label}, unit`}
          value={unit}
          onChange={({ target }) => pick(target.value as Size["unit"])}
        >
          {units.map((each) => (
            <option key={each} value={each}>
              {each === "fraction" ? "of budget" : each}
            </option>
          ))}
        </select>
      </span>
    </div>
  );
}
