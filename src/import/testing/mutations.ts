import fc from "fast-check";

const STAND_INS = [null, true, 0, -1, 1.5, 1e300, "", "__proto__", "user", "{", [], [null], [[]], {}, [{}]];

/** Every key of every object and list in a JSON value. */
const placesIn = (value) =>
  value && typeof value === "object"
    ? Object.keys(value).flatMap((key) => [{ owner: value, key }, ...placesIn(value[key])])
    : [];

const isLink = ({ key }) => /id$|parent/i.test(key);
const pick = (list, number) => list[number % list.length];

const CHANGES = {
  remove: ({ owner, key }) => (Array.isArray(owner) ? owner.splice(Number(key), 1) : delete owner[key]),
  replace: ({ owner, key }, _places, number) =>
    Object.assign(owner, { [key]: structuredClone(pick(STAND_INS, number)) }),
  repeat: ({ owner, key }) => Array.isArray(owner) && owner.push(structuredClone(owner[key])),
  reverse: ({ owner }) => Array.isArray(owner) && owner.reverse(),
  borrow({ owner, key }, places, number) {
    const other = pick(places, number);
    owner[key] = structuredClone(other.owner[other.key]);
  },
  // Points one id at another, which makes cycles, orphans and twins.
  relink(_place, places, number) {
    const links = places.filter(isLink);
    if (links.length > 0) CHANGES.borrow(pick(links, number >> 8), links, number);
  },
};

const change = fc.record({ kind: fc.constantFrom(...Object.keys(CHANGES)), where: fc.nat(), number: fc.nat() });

/** A file of these JSON values, one a line, with a few faults in its structure and sometimes cut short. */
export const mutationsOf = (values: unknown[]) =>
  fc
    .noBias(fc.tuple(fc.array(change, { minLength: 1, maxLength: 12 }), fc.nat(), fc.nat(7)))
    .map(([changes, cut, cuts]) => {
      const copy = structuredClone(values);
      for (const { kind, where, number } of changes) {
        const places = placesIn(copy);
        if (places.length > 0) CHANGES[kind](pick(places, where), places, number);
      }
      const text = copy.map((value) => (typeof value === "string" ? value : JSON.stringify(value))).join("\n");
      return cuts === 0 ? text.slice(0, cut % (text.length + 1)) : text;
    });
