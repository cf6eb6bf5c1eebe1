import type { Policy } from "../../policy/policy";
import { PRESETS, presetOf } from "../../policy/presets";
import { applyPreset } from "../../store/choices";

export function PresetPicker({ policy }: { policy: Policy }) {
  const preset = presetOf(policy);
  const pick = (id: string) => PRESETS.filter((each) => each.id === id).forEach(applyPreset);
  return (
    <select
      aria-label="Preset"
      title={preset && `${preset.costs}\nLoses: ${preset.loses}`}
      value={preset?.id ?? ""}
      onChange={({ target }) => pick(target.value)}
    >
      {!preset && <option value="">Custom</option>}
      {PRESETS.map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </select>
  );
}
