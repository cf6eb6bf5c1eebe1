import type { Size } from "../../policy/size";
import type { Rung } from "../../policy/strategies/registry";
import type { Setting } from "../../policy/strategies/strategy";
import { Check } from "../common/Check";
import { NumberField } from "../common/NumberField";
import { SizeField, sizeText } from "./SizeField";

const valueIn = (rung: Rung, { key }: Setting<Rung>): unknown => rung[key];

/** "keep last 3 results" */
export function settingText(setting: Setting<Rung>, rung: Rung): string {
  const value = valueIn(rung, setting);
  return `${setting.label.toLowerCase()} ${setting.type === "size" ? sizeText(value as Size) : value}`;
}

interface RungSettingProps {
  setting: Setting<Rung>;
  rung: Rung;
  onChange(rung: Rung): void;
}

export function RungSetting({ setting, rung, onChange }: RungSettingProps) {
  const value = valueIn(rung, setting);
  const set = (changed: unknown) => onChange({ ...rung, [setting.key]: changed });
  if (setting.type === "size")
    return <SizeField label={setting.label} units={setting.units} size={value as Size} onChange={set} />;
  if (setting.type === "switch") {
    return (
      <Check checked={value as boolean} onChange={set}>
        {setting.label}
      </Check>
    );
  }
  return (
    <div className="setting">
      {setting.label}
      <NumberField label={setting.label} min={1} value={value as number} onChange={set} />
    </div>
  );
}
