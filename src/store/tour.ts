import { create } from "zustand";
import { useFile } from "./file";

/** The stop that the tour is at, from 0; unset when there is no tour. */
export const useTour = create<{ stop?: number }>(() => ({}));

export const goToStop = (stop: number | undefined): void => useTour.setState({ stop });

useFile.subscribe(({ file }, previous) => file !== previous.file && goToStop(undefined));
