import type { Row } from "../transcript/row";
import type { Outline, PackedOutline } from "../worker/outline";

export async function unpackOutline({ rowBatches, ...outline }: PackedOutline): Promise<Outline> {
  const rows: Row[] = [];
  for (const batch of rowBatches) rows.push(...JSON.parse(await batch.text()));
  return { ...outline, rows };
}
