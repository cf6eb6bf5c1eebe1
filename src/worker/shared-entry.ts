import { expose } from "comlink";
import { SharedEngine } from "./shared-engine";

expose(new SharedEngine());
