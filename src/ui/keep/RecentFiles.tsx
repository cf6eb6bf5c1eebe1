export const RecentFiles = () => null;
