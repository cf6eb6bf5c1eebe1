import { budgetOf, type Policy } from "../../policy/policy";
import { amountOf, ofBudget } from "../../policy/size";
import { TAIL_UNITS } from "../../policy/strategies/strategy";
import { changePolicy } from "../../store/choices";
import { brief } from "../../transcript/numbers";
import { Slider } from "../common/Slider";
import { SizeField } from "./SizeField";

const PERCENTS = Array.from({ length: 100 }, (_, index) => (index + 1) / 100);

interface ThresholdProps {
  policy: Policy;
  field: "trigger" | "target";
  label: string;
}

export function Threshold({ policy, field, label }: ThresholdProps) {
  const size = policy[field];
  if (size.unit !== "fraction") {
    return (
      <SizeField label={label} units={TAIL_UNITS} size={size} onChange={(size) => changePolicy({ [field]: size })} />
    );
  }
  // A target above the trigger would fire and do nothing, so each slider pushes the other along.
  const change = (value: number) => {
    const other = field === "trigger" ? "target" : "trigger";
    const crosses = field === "trigger" ? value < policy.target.value : value > policy.trigger.value;
    changePolicy({
      [field]: ofBudget(value),
      ...(crosses && policy[other].unit === "fraction" && { [other]: ofBudget(value) }),
    });
  };
  const tokens = brief(amountOf(size, budgetOf(policy)).value);
  return (
    <Slider
      label={label}
      aside={tokens}
      notation="percent"
      stops={PERCENTS}
      max={1}
      value={size.value}
      onChange={change}
    />
  );
}
