import type { ReactNode } from "react";

const SORTS = { asc: "ascending", desc: "descending" } as const;

interface SortableHeaderProps {
  column: {
    id: string;
    getIsSorted(): keyof typeof SORTS | false;
    getToggleSortingHandler(): ((event: unknown) => void) | undefined;
  };
  children: ReactNode;
}

export function SortableHeader({ column, children }: SortableHeaderProps) {
  const sorted = column.getIsSorted();
  return (
    <th data-column={column.id} aria-sort={sorted ? SORTS[sorted] : undefined}>
      <button type="button" onClick={column.getToggleSortingHandler()}>
        {children}
      </button>
    </th>
  );
}
