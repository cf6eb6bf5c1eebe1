import "./welcome.css";
import { FileUp, Play } from "lucide-react";
import { Fragment } from "react";
import { openFile } from "../../store/open";
import { FileButton } from "../common/FileButton";
import { Section } from "../common/Section";
import { RecentFiles } from "../keep/RecentFiles";
import { Header } from "../shell/Header";
import { startTour } from "../tour/start-tour";
import { LOG_LOCATIONS } from "./log-locations";
import { openSample, SAMPLES } from "./samples";

export const Welcome = () => (
  <>
    <Header />
    <main className="welcome">
      <div className="welcome-column">
        <div className="stack">
          <h2 className="welcome-title">See what your agent had in view at every call</h2>
          <p className="muted welcome-lead">
            Find why it forgot something, tune when and how its history is trimmed, and show the result to your team.
          </p>
        </div>
        <FileButton className="drop-zone" onPick={openFile}>
          <FileUp />
          <b>Drop a transcript here, paste one, or choose a file</b>
          <span className="muted">It is read in this browser and never uploaded.</span>
        </FileButton>
        <RecentFiles />
        <Section
          title="Or try a model-written sample"
          aside={
            <button type="button" className="button small" onClick={startTour}>
              <Play /> Take the one-minute tour
            </button>
          }
        >
          <div className="samples">
            {SAMPLES.map(({ file, name, story }) => (
              <button key={file} type="button" className="card field" onClick={() => openSample(file)}>
                <b>{name}</b>
                <span className="muted">{story}</span>
              </button>
            ))}
          </div>
        </Section>
        <Section title="Where agents keep their logs">
          <dl className="locations">
            {LOG_LOCATIONS.map(({ agent, place }) => (
              <Fragment key={agent}>
                <dt>{agent}</dt>
                <dd className="muted">
                  <code>{place}</code>
                </dd>
              </Fragment>
            ))}
          </dl>
          <p className="note">
            Also read: OpenAI, Anthropic and Gemini requests, LangChain, the Vercel AI SDK, Google ADK, OpenHands,
            SWE-agent, ATIF, tau-bench, OpenTelemetry, Langfuse, and a pasted “User: / Assistant:” chat.
          </p>
        </Section>
      </div>
    </main>
  </>
);
