interface TextFieldProps {
  label: string;
  placeholder: string;
  value: string;
  onChange(value: string): void;
}

/** Takes effect on Enter or on leaving. */
export const TextField = ({ label, placeholder, value, onChange }: TextFieldProps) => (
  <label className="field">
    {label}
    <input
      key={value}
      className="input small"
      placeholder={placeholder}
      defaultValue={value}
      onBlur={({ target }) => target.value !== value && onChange(target.value)}
      onKeyDown={({ key, currentTarget }) => key === "Enter" && onChange(currentTarget.value)}
    />
  </label>
);
