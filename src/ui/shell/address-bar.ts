import type { Link } from "../../export/link";
import { useFile } from "../../store/file";
import { notify, notifyAs } from "../../store/notice";
import { openSource } from "../../store/open";
import { type Source, sourceAt } from "../../store/source";
import { storedSource, workOfTab } from "../../store/storage/keep";
import { readStoredWork } from "../../store/storage/stored-files";
import { readTab, type Tab, writeTab } from "../../store/storage/tab";
import { dropWaitingLink, remarkOnLeftOut, useWaitingLink, withLink } from "../../store/waiting-link";
import { SAMPLES, sampleSource } from "../welcome/samples";

const MOST_ATTEMPTS = 2;

const fragment = () => new URLSearchParams(location.hash.slice(1));
const clearFragment = () => history.replaceState(null, "", location.pathname + location.search);
const hasLink = () => ["v", "sample", "policy"].some((field) => fragment().has(field));

/** `ctxscope FILE` names its file in the fragment, which no server sees. */
function servedSource(): Source | undefined {
  const secret = fragment().get("file");
  if (!secret || !/^[0-9a-f]+$/.test(secret)) return undefined;
  return { ...sourceAt(fragment().get("name") ?? "transcript", `files/${secret}`), isServed: true };
}

function resume(tab: Tab, served?: Source): void {
  if (tab.attempts >= MOST_ATTEMPTS) {
    writeTab(undefined);
    notify({ title: `${tab.name} was not reopened`, text: "It did not finish loading the last two times." });
    return;
  }
  writeTab({ ...tab, attempts: tab.attempts + 1 });
  const readWork = async () => {
    // Throws for a record that must not be used, where there is no other source of the file.
    if (!served) await readStoredWork(tab.id);
    return workOfTab(tab);
  };
  openSource({ ...(served ?? storedSource(tab)), readWork, isResumed: true });
}

async function linkInAddressBar(): Promise<Link> {
  const text = location.hash.slice(1);
  const { readLink } = await import("../../export/link");
  const link = readLink(text);
  if (link.sample === undefined || SAMPLES.some(({ file }) => file === link.sample)) return link;
  throw new Error("It names a sample that this version of ctxscope does not have.");
}

/** `tab` is what to reopen, unless the link brings its own transcript. */
async function followLink(tab?: Tab): Promise<void> {
  const resumeTab = () => tab && !useFile.getState().loading && resume(tab);
  try {
    const link = await linkInAddressBar();
    if (link.sample === undefined) {
      notify(undefined);
      resumeTab();
      useWaitingLink.setState({ link });
      return;
    }
    dropWaitingLink();
    await openSource({ ...sampleSource(link.sample), work: withLink(undefined, link) });
    if (useFile.getState().file?.source.name === link.sample) remarkOnLeftOut(link);
  } catch (error) {
    clearFragment();
    resumeTab();
    notifyAs("Could not open this link")(error);
  }
}

function follow(tab?: Tab): void {
  const served = servedSource();
  if (hasLink()) followLink(tab);
  else if (tab && (!served || served.name === tab.name)) resume(tab, served);
  else if (served) openSource(served);
}

/** The fragment stays only while it is true, so that a reload never goes back to it. */
export function followAddressBar(): void {
  useFile.subscribe(({ file }, previous) => {
    const isStillTrue = file?.source.isServed || useWaitingLink.getState().link;
    if (file?.engine !== previous.file?.engine && !isStillTrue) clearFragment();
  });
  useWaitingLink.subscribe(({ link }, previous) => previous.link && !link && clearFragment());
  addEventListener("hashchange", () => follow());
  follow(readTab());
}
