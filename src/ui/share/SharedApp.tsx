import { Status } from "../shell/Status";
import { Workspace } from "../workspace/Workspace";

export const SharedApp = () => (
  <>
    <Workspace />
    <Status />
  </>
);
