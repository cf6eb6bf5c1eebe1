import { z } from "zod";

// Or zod tries `eval` as its first schema is made, which the page's content security policy reports.
z.config({ jitless: true });

export { z };
