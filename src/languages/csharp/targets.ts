// What a target framework's name, such as `net8.0` or `netstandard2.0`, says about a build.

export interface TargetFramework {
  platform: "NETFRAMEWORK" | "NETSTANDARD" | "NETCOREAPP";
  /** Three digits' worth, so that 4.6.2 is 462 and 8.0 is 800. */
  version: number;
  /** The operating system after the dash, in capitals. */
  system?: string;
}

const ofFramework = (digits: string): number => Number(digits.padEnd(3, "0"));

export function targetNamed(name: string): TargetFramework | undefined {
  const [, kind, major = "", minor, system] =
    /^net(standard|coreapp)?(\d+)(?:\.(\d))?(?:-([a-z]+)[\d.]*)?$/i.exec(name) ?? [];
  if (!major) return undefined;
  if (minor === undefined) return { platform: "NETFRAMEWORK", version: ofFramework(major) };
  const platform = kind?.toLowerCase() === "standard" ? "NETSTANDARD" : "NETCOREAPP";
  return { platform, version: Number(major) * 100 + Number(minor) * 10, system: system?.toUpperCase() };
}

const FIRST_NET = 500;
const SYSTEMS = /^(WINDOWS|ANDROID|IOS|MACCATALYST|MACOS|TVOS|BROWSER)/;

/** Whether a symbol is one that the SDK defines, for some target. */
export const isTargetSymbol = (symbol: string): boolean =>
  /^NET(FRAMEWORK|(STANDARD|COREAPP)?(\d+(_\d)?(_OR_GREATER)?)?)$/.test(symbol) || SYSTEMS.test(symbol);

/** Nothing for the version of an operating system, which the SDK chooses. */
export function targetDefines({ platform, version, system }: TargetFramework, symbol: string): boolean | undefined {
  if (symbol === platform || symbol === system) return true;
  if (symbol === "NET") return platform === "NETCOREAPP" && version >= FIRST_NET;
  if (system && symbol.startsWith(system)) return undefined;
  const named = targetNamed(symbol.replace(/_OR_GREATER$/, "").replace("_", "."));
  if (named?.platform !== platform) return false;
  return symbol.endsWith("_OR_GREATER") ? version >= named.version : version === named.version;
}

/** Whether code for `other` can be used from `target`. */
export function isCompatible(target: TargetFramework, other: TargetFramework): boolean {
  if (target.platform === other.platform) return target.version >= other.version;
  if (other.platform !== "NETSTANDARD") return false;
  return target.platform === "NETCOREAPP"
    ? target.version >= (other.version > 200 ? 300 : other.version)
    : target.version >= 461 && other.version <= 200;
}
