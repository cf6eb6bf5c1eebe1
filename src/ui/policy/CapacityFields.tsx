import { useCallback, useState } from "react";
import type { Policy } from "../../policy/policy";
import { tidy, usualReserve } from "../../run/capacity";
import { changePolicy } from "../../store/choices";
import { groupBy } from "../../transcript/lists";
import { brief } from "../../transcript/numbers";
import { NumberField } from "../common/NumberField";
import { Slider } from "../common/Slider";
import { useAnswer } from "../common/use-answer";
import { useSceneField } from "../common/use-scene";
import { OtherUnits } from "./Threshold";

/** From 1,000 to 2,000,000 in even ratios, since the limits that matter differ a thousandfold. */
const LIMITS = [...new Set(Array.from({ length: 181 }, (_, index) => tidy(1000 * 2000 ** (index / 180))))];

/** A reserve that would crowd out the budget follows the limit down. */
const withLimit = ({ reserve }: Policy, limit: number) => ({
  limit,
  reserve: reserve > limit / 2 ? usualReserve(limit) : reserve,
});

export function CapacityFields({ policy }: { policy: Policy }) {
  const { limit, reserve } = policy;
  const reserves = [...new Set(Array.from({ length: 51 }, (_, index) => tidy(limit * 0.5 * (index / 50) ** 1.5)))];
  return (
    <>
      <Slider
        label="Context limit"
        stops={LIMITS}
        min={10}
        value={limit}
        onChange={(limit) => changePolicy(withLimit(policy, limit))}
      />
      <Slider
        label="Reserve for output"
        stops={reserves}
        max={limit - 1}
        value={reserve}
        onChange={(reserve) => changePolicy({ reserve })}
      />
    </>
  );
}

export function MeterFields({ policy }: { policy: Policy }) {
  const { engine, outline } = useSceneField("file");
  const scale = useSceneField("run").scale;
  const [isOpen, setOpen] = useState(false);
  const models = useAnswer(useCallback(() => (isOpen ? engine.models() : undefined), [engine, isOpen])) ?? [];
  const { calibration } = outline;
  const isFromLog = calibration && calibration.scale === policy.scale && calibration.unlogged === policy.overhead;
  const pick = (id: string) => {
    const model = models.find((each) => each.id === id);
    if (model) changePolicy({ model: id, scale: undefined, ...withLimit(policy, model.limit) });
    else changePolicy({ model: undefined, scale: calibration?.scale, ...withLimit(policy, outline.limit.limit) });
  };
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary className="note">
        {isFromLog ? "From the log:" : "Model, units,"} scale ×{scale}
        {policy.overhead > 0 && `, overhead ${brief(policy.overhead)}`}
      </summary>
      <div className="stack">
        <select aria-label="Model" value={policy.model ?? ""} onChange={({ target }) => pick(target.value)}>
          <option value="">{outline.model ?? "No model"} (this file)</option>
          {Array.from(
            groupBy(models, ({ provider }) => provider),
            ([provider, own]) => (
              <optgroup key={provider} label={provider}>
                {own.map(({ id, limit }) => (
                  <option key={id} value={id}>
                    {id} · {brief(limit)}
                  </option>
                ))}
              </optgroup>
            ),
          )}
        </select>
        <div className="setting">
          Scale on counted tokens
          <NumberField
            label="Scale"
            notation="decimal"
            min={0.1}
            max={10}
            value={scale}
            onChange={(scale) => changePolicy({ scale })}
          />
        </div>
        <div className="setting">
          Overhead on every call
          <NumberField label="Overhead" value={policy.overhead} onChange={(overhead) => changePolicy({ overhead })} />
        </div>
        {isOpen && <OtherUnits policy={policy} />}
      </div>
    </details>
  );
}
