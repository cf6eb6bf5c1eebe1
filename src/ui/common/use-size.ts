import { type RefCallback, startTransition, useCallback, useState } from "react";

export interface BoxSize {
  width: number;
  height: number;
}

/** An element's size, and the ref that measures it. */
export function useSize(): [BoxSize, RefCallback<HTMLElement>] {
  const [size, setSize] = useState({ width: 0, height: 0 });
  const ref = useCallback((element: HTMLElement | null) => {
    if (!element) return;
    const observer = new ResizeObserver(() =>
      startTransition(() => setSize({ width: element.clientWidth, height: element.clientHeight })),
    );
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [size, ref];
}
