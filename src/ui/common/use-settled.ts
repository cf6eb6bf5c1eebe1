import { useEffect, useState } from "react";

const SETTLE_MILLISECONDS = 180;

/** A value once it has stopped changing, for work too heavy to repeat during a drag. */
export function useSettled<Value>(value: Value, isPaused = false): Value {
  const [settled, setSettled] = useState(() => value);
  useEffect(() => {
    if (isPaused) return;
    const timer = setTimeout(() => setSettled(() => value), SETTLE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [value, isPaused]);
  return settled;
}
