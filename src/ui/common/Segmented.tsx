interface SegmentedProps<Value extends string> {
  label: string;
  options: Record<Value, string>;
  value: NoInfer<Value>;
  onChange(value: Value): void;
  strong?: boolean;
}

export function Segmented<Value extends string>({ label, options, value, onChange, strong }: SegmentedProps<Value>) {
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset cannot be clipped to rounded corners in every browser
    <div role="group" aria-label={label} className={strong ? "segmented strong" : "segmented"}>
      {(Object.keys(options) as Value[]).map((option) => (
        <button key={option} type="button" aria-pressed={option === value} onClick={() => onChange(option)}>
          {options[option]}
        </button>
      ))}
    </div>
  );
}
