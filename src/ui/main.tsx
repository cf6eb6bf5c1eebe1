import "@fontsource-variable/inter/wght.css";
import "./common/theme.css";
import "./common/controls.css";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { startKeeping } from "../store/storage/keep";
import { App } from "./shell/App";
import { followAddressBar } from "./shell/address-bar";

startKeeping();
followAddressBar();

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
