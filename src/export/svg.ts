type Attributes = Record<string, string | number | undefined>;

/** XML 1.0 cannot hold these, even escaped. */
const FORBIDDEN = /[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu;

export const xmlText = (text: string): string =>
  text
    .replace(/[\t\n\r]/g, " ")
    .replace(FORBIDDEN, "\uFFFD")
    .replace(/[<>&"']/g, (character) => `&#${character.charCodeAt(0)};`);

/** Attributes are escaped here; children are markup, so text must pass through `xmlText`. */
export function element(name: string, attributes: Attributes, children: string[] = []): string {
  const written = Object.entries(attributes).flatMap(([key, value]) =>
    value === undefined ? [] : [` ${key}="${typeof value === "number" ? Number(value.toFixed(2)) : xmlText(value)}"`],
  );
  return `<${name}${written.join("")}${children.length > 0 ? `>${children.join("")}</${name}>` : "/>"}`;
}
