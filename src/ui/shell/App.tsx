import "./shell.css";
import { lazy, Suspense } from "react";
import { useFile } from "../../store/file";
import { Welcome } from "../welcome/Welcome";
import { Header } from "./Header";
import { Intake } from "./Intake";
import { Status } from "./Status";

// Charts, the table and the policy schema stay out of the first screen's script.
const Workspace = lazy(() => import("../workspace/Workspace"));

// Recharts is the largest part of that, and can load while the worker reads the file.
useFile.subscribe(({ loading }, before) => loading && !before.loading && import("../timeline/RunChart"));

export function App() {
  const isOpen = useFile((state) => state.file !== undefined);
  return (
    <>
      <Suspense fallback={<Header />}>{isOpen ? <Workspace /> : <Welcome />}</Suspense>
      <Status />
      <Intake />
    </>
  );
}
