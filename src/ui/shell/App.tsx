import "./shell.css";
import type { ComponentType } from "react";
import { create } from "zustand";
import { useFile } from "../../store/file";
import { notifyAs } from "../../store/notice";
import { Welcome } from "../welcome/Welcome";
import { Header } from "./Header";
import { Intake } from "./Intake";
import { Status } from "./Status";

// Charts, the table and the policy schema stay out of the first screen's script.
// Not `lazy`, which holds its fallback on screen for 300 ms.
const useLoaded = create<{ Workspace: ComponentType }>(() => ({ Workspace: Header }));

async function loadWorkspace() {
  const { Workspace } = await import("../workspace/Workspace");
  useLoaded.setState({ Workspace });
}

useFile.subscribe(({ file, loading }, before) => {
  // Recharts is the largest part of it, and can load while the worker reads the file.
  if (loading && !before.loading) import("../timeline/RunChart");
  if (file && !before.file) loadWorkspace().catch(notifyAs("Could not load the inspector. Reload the page"));
});

export function App() {
  const isOpen = useFile((state) => state.file !== undefined);
  const { Workspace } = useLoaded();
  return (
    <>
      {isOpen ? <Workspace /> : <Welcome />}
      <Status />
      <Intake />
    </>
  );
}
