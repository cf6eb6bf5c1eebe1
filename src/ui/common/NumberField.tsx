import { useState } from "react";
import { exact, parseTokenCount, percent } from "../../transcript/numbers";

const parseDecimal = (text: string) => (/^\s*\d*[.,]?\d+\s*$/.test(text) ? Number(text.replace(",", ".")) : undefined);

const NOTATIONS = {
  count: { noun: "a whole number", format: exact, parse: parseTokenCount },
  decimal: { noun: "a number", format: String, parse: parseDecimal },
  percent: {
    noun: "a percentage",
    format: percent,
    parse: (text: string) => {
      const amount = parseDecimal(text.replace("%", ""));
      return amount && Math.round(amount * 10) / 1000;
    },
  },
};

export interface NumberFieldProps {
  label: string;
  value: number;
  onChange(value: number): void;
  notation?: keyof typeof NOTATIONS;
  min?: number;
  max?: number;
}

/** Takes effect on Enter or on leaving, so that a half-typed number never reaches the policy. */
export function NumberField({ label, value, onChange, notation = "count", min = 0, max = 1e8 }: NumberFieldProps) {
  const [draft, setDraft] = useState<string>();
  const { noun, format, parse } = NOTATIONS[notation];
  const typed = draft === undefined ? value : parse(draft);
  const isValid = typed !== undefined && typed >= min && typed <= max;
  const commit = () => {
    if (isValid && typed !== value) onChange(typed);
    setDraft(undefined);
  };
  return (
    <input
      className="input small number"
      aria-label={label}
      aria-invalid={draft !== undefined && !isValid}
      value={draft ?? format(value)}
      onFocus={({ target }) => target.select()}
      onChange={({ target }) => {
        target.setCustomValidity("");
        setDraft(target.value);
      }}
      onBlur={commit}
      onKeyDown={({ key, currentTarget: input }) => {
        if (key === "Escape") setDraft(undefined);
        if (key !== "Enter") return;
        if (isValid) return commit();
        input.setCustomValidity(`Enter ${noun} from ${format(min)} to ${format(max)}.`);
        input.reportValidity();
      }}
    />
  );
}
