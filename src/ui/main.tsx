import "@fontsource-variable/inter/wght.css";
import "./common/theme.css";
import "./common/controls.css";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { App } from "./shell/App";
import { openFromAddressBar } from "./shell/address-bar";

openFromAddressBar();

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
