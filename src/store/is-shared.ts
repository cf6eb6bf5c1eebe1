/** True in the build that goes into a shared HTML file, which has no key, no storage and no other file to open. */
export const IS_SHARED: boolean = import.meta.env.MODE === "shared";
