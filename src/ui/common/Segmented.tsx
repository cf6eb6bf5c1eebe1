interface SegmentedProps<Value extends string> {
  label: string;
  options: Record<Value, string>;
  value: NoInfer<Value>;
  onChange(value: Value): void;
  /** An option that is not on offer here. */
  without?: NoInfer<Value>;
  strong?: boolean;
}

export function Segmented<Value extends string>(props: SegmentedProps<Value>) {
  const { label, options, value, onChange, without, strong } = props;
  const offered = (Object.keys(options) as Value[]).filter((option) => option !== without);
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset cannot be clipped to rounded corners in every browser
    <div role="group" aria-label={label} className={strong ? "segmented strong" : "segmented"}>
      {offered.map((option) => (
        <button key={option} type="button" aria-pressed={option === value} onClick={() => onChange(option)}>
          {options[option]}
        </button>
      ))}
    </div>
  );
}
