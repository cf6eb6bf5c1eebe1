import type { SentView } from "../../transcript/view";
import type { Repairs } from "./repairs";

export interface Target {
  name: string;
  /** Without the dot. */
  extension: string;
  mediaType: string;
  write(view: SentView, repairs: Repairs): string;
}
