import { X } from "lucide-react";
import { cancelLoading, useFile } from "../../store/file";
import { notify, useNotice } from "../../store/notice";
import { IconButton } from "../common/IconButton";

/** A load in progress, and the latest thing that went wrong. */
export function Status() {
  const loading = useFile((state) => state.loading);
  const notice = useNotice((state) => state.notice);
  return (
    <div className="toasts">
      {loading && (
        <div className="toast" role="status">
          <div className="field">
            <span className="clamp">
              {loading.progress.stage} <b>{loading.name}</b>
            </span>
            <progress aria-label="Progress" value={loading.progress.fraction} />
          </div>
          <button type="button" className="button" onClick={cancelLoading}>
            Cancel
          </button>
        </div>
      )}
      {notice && (
        <div className="toast" role="alert">
          <div className="field">
            <b className="alert">{notice.title}</b>
            <p>{notice.text}</p>
          </div>
          <IconButton icon={X} label="Dismiss" onClick={() => notify(undefined)} />
        </div>
      )}
    </div>
  );
}
