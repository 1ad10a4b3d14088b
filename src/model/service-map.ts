export type ServiceMap = Record<string, never>;
