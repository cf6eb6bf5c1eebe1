import type { ComponentType } from "react";

const SORTS = { asc: "ascending", desc: "descending" } as const;

interface SortableHeader {
  id: string;
  column: {
    id: string;
    getIsSorted(): keyof typeof SORTS | false;
    getToggleSortingHandler(): ((event: unknown) => void) | undefined;
  };
}

interface HeadProps<Header> {
  table: { getFlatHeaders(): Header[]; FlexRender: ComponentType<{ header: NoInfer<Header> }> };
}

export const SortableHead = <Header extends SortableHeader>({ table }: HeadProps<Header>) => (
  <thead>
    <tr>
      {table.getFlatHeaders().map((header) => {
        const sorted = header.column.getIsSorted();
        return (
          <th key={header.id} data-column={header.column.id} aria-sort={sorted ? SORTS[sorted] : undefined}>
            <button type="button" onClick={header.column.getToggleSortingHandler()}>
              <table.FlexRender header={header} />
            </button>
          </th>
        );
      })}
    </tr>
  </thead>
);

interface CellsProps<Cell> {
  table: { FlexRender: ComponentType<{ cell: NoInfer<Cell> }> };
  row: { getAllCells(): Cell[] };
}

export const Cells = <Cell extends { id: string; column: { id: string } }>({ table, row }: CellsProps<Cell>) =>
  row.getAllCells().map((cell) => (
    <td key={cell.id} data-column={cell.column.id}>
      <table.FlexRender cell={cell} />
    </td>
  ));
